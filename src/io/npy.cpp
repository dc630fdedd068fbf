#include "io/npy.h"

#include <algorithm>
#include <bit>
#include <charconv>

#include "core/fail.h"
#include "io/text.h"

namespace feedline {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";

ByteSource array_in(const ByteSource& archive, std::string_view key) {
  const std::vector<ZipMember> members = list_zip(archive);
  std::string names;
  for (const ZipMember& member : members) {
    std::string_view name = member.name;
    if (name.ends_with(".npy")) name.remove_suffix(4);
    if (key.empty() ? members.size() == 1 : name == key) return open_zip_member(archive, member);
    if (names.size() < 400) names += (names.empty() ? "" : ", ") + excerpt(name);
  }
  fail_data("expected `key` to name one of the archive's arrays ({}), got \"{}\"", names, key);
}

// What follows a key in the header, which is a Python dictionary.
std::string_view value_of(std::string_view header, std::string_view key) {
  for (const char quote : {'\'', '"'}) {
    const size_t colon = header.find(':', header.find(quote + std::string(key) + quote));
    if (colon != std::string_view::npos) return stripped(header.substr(colon + 1));
  }
  fail_data("expected a NumPy header with '{}', got {}", key, excerpt(stripped(header)));
}

Shape parse_shape(std::string_view text) {
  const size_t close = text.find(')');
  bool is_valid = text.starts_with('(') && close != std::string_view::npos;
  Shape shape;
  for (std::string_view rest = is_valid ? stripped(text.substr(1, close - 1)) : "";
       !rest.empty();) {
    const size_t comma = std::min(rest.find(','), rest.size());
    std::string_view word = stripped(rest.substr(0, comma));
    if (word.ends_with('L')) word.remove_suffix(1);  // From Python 2.
    int64_t extent = -1;
    const auto parsed = std::from_chars(word.data(), word.data() + word.size(), extent);
    is_valid &= parsed.ptr == word.data() + word.size() && extent >= 0;
    if (shape.rank() == kMaxRank)
      fail_data("expected an array of at most {} axes, got more", kMaxRank);
    shape.push_back(extent);
    rest.remove_prefix(std::min(comma + 1, rest.size()));
  }
  if (!is_valid) fail_data("expected a shape in the NumPy header, got {}", excerpt(text));
  return shape;
}

template <int Size>
void swap_bytes(std::byte* data, int64_t count) {
  for (int64_t i = 0; i < count; ++i) std::reverse(data + i * Size, data + (i + 1) * Size);
}

}  // namespace

NpyFile::NpyFile(ByteSource source, std::string_view key) : source_(std::move(source)) {
  constexpr int64_t kUsualHeader = 256, kLongestHeader = 1 << 20;
  std::string start = source_.text(0, std::min(source_.size, kUsualHeader));
  if (start.starts_with("PK")) {
    source_ = array_in(source_, key);
    start = source_.text(0, std::min(source_.size, kUsualHeader));
  }
  if (start.size() < 12 || !start.starts_with(kMagic)) {
    fail_data("expected a NumPy .npy or .npz file, got {} bytes of something else", source_.size);
  }
  const int version = static_cast<uint8_t>(start[kMagic.size()]);
  if (version < 1 || version > 3) fail_data("expected NumPy format 1, 2 or 3, got {}", version);
  const int64_t header_start = version == 1 ? 10 : 12;
  data_offset_ = header_start + little_endian(start, 8, header_start - 8);
  if (data_offset_ > std::min(source_.size, kLongestHeader)) {
    fail_data("expected a whole NumPy header, got one that claims {} of the file's {} bytes",
              data_offset_, source_.size);
  }
  if (data_offset_ > std::ssize(start)) start = source_.text(0, data_offset_);
  parse_header(std::string_view(start).substr(header_start, data_offset_ - header_start));

  // An empty array's other extents count too, so that no stride overflows.
  double elements = 1;
  for (const int64_t extent : shape_) elements *= std::max<double>(extent, 1);
  if (elements > 0x1p40 || shape_.volume() * size_of(dtype_) > source_.size - data_offset_) {
    fail_data("expected the elements of a {} array of shape {}, but the file ends after {} bytes",
              to_string(dtype_), to_string(shape_), source_.size);
  }
}

void NpyFile::parse_header(std::string_view text) {
  const std::string_view type = value_of(text, "descr"), order = value_of(text, "fortran_order");
  if (!type.starts_with('\'') && !type.starts_with('"')) {
    fail_data("expected an array of plain numbers, got one with named fields");
  }
  parse_type(type.substr(1, type.find(type[0], 1) - 1));
  if (!order.starts_with("True") && !order.starts_with("False")) {
    fail_data("expected 'fortran_order' to be True or False, got {}", excerpt(order));
  }
  shape_ = parse_shape(value_of(text, "shape"));
  is_fortran_ = order.starts_with("True") && shape_.rank() > 1;
}

void NpyFile::parse_type(std::string_view name) {
  constexpr std::pair<std::string_view, DType> kTypes[] = {
      {"u1", DType::uint8},   {"u2", DType::uint16},  {"u4", DType::uint32},
      {"u8", DType::uint64},  {"i1", DType::int8},    {"i2", DType::int16},
      {"i4", DType::int32},   {"i8", DType::int64},   {"f2", DType::float16},
      {"f4", DType::float32}, {"f8", DType::float64}, {"b1", DType::boolean}};
  const std::string_view code = name.substr(name.find_first_of("<>|=") == 0 ? 1 : 0);
  is_swapped_ = name.starts_with(std::endian::native == std::endian::little ? '>' : '<');
  for (const auto& [known, dtype] : kTypes) {
    dtype_ = dtype;
    if (code == known) return;
  }
  fail_data("expected an array of integers, floats of up to 64 bits or bools, got the type {}",
            excerpt(name));
}

Shape NpyFile::in_file_order(Shape shape) const {
  if (is_fortran_) std::reverse(&shape[0], &shape[0] + shape.rank());
  return shape;
}

NpyBox NpyFile::widened(NpyBox box) const {
  const Shape stored = in_file_order(shape_);
  int64_t stride = size_of(dtype_);
  for (int axis = stored.rank() - 1; axis > 0; --axis) {
    if ((stored[axis] - box.extent[axis]) * stride > source_.cheap_gap) break;
    box.anchor[axis] = 0;
    box.extent[axis] = stored[axis];
    stride *= stored[axis];
  }
  return box;
}

void NpyFile::read(const NpyBox& box, std::byte* to) const {
  const int64_t count = box.extent.volume();
  if (count == 0) return;
  const Shape stored = in_file_order(shape_);
  // One read covers the inner axes that are whole, and the next one out.
  int outer = stored.rank();
  int64_t run = 1;
  while (outer > 0) {
    run *= box.extent[--outer];
    if (box.extent[outer] != stored[outer]) break;
  }
  const int element = size_of(dtype_);
  for (int64_t done = 0; done < count; done += run) {
    int64_t offset = 0, stride = 1, place = done / run;
    for (int axis = stored.rank() - 1; axis >= 0; stride *= stored[axis--]) {
      offset += box.anchor[axis] * stride;
      if (axis >= outer) continue;
      offset += place % box.extent[axis] * stride;
      place /= box.extent[axis];
    }
    source_.read(data_offset_ + offset * element,
                 {to + done * element, to + (done + run) * element});
  }
  if (!is_swapped_) return;
  if (element == 2) swap_bytes<2>(to, count);
  if (element == 4) swap_bytes<4>(to, count);
  if (element == 8) swap_bytes<8>(to, count);
}

}  // namespace feedline
