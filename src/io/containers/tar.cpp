#include "io/containers/tar.h"

#include <algorithm>

#include "core/fail.h"
#include "io/containers/bytes.h"
#include "io/containers/index_text.h"

namespace feedline {
namespace {

constexpr size_t kNameBytes = 100, kSizeAt = 124, kChecksumAt = 148, kTypeAt = 156, kMagicAt = 257,
                 kPrefixAt = 345, kPrefixBytes = 155;
constexpr int64_t kLargestMember = int64_t{1} << 56, kLargestExtension = 16 << 20;
constexpr int64_t kEndMarker = 2 * kTarBlock, kUsualRecord = 20 * kTarBlock;
// More zeros than this are no padding, but space that a download never filled.
constexpr int64_t kMostPadding = (1 << 20) + kEndMarker;

std::string_view up_to_zero(std::string_view text) { return text.substr(0, text.find('\0')); }

// Octal, or base 256 after a first byte of 0x80. Negative if it is neither.
int64_t parse_number(std::string_view field) {
  int64_t number = 0;
  if (field[0] == '\x80') {
    for (const char digit : field.substr(1)) {
      if (number >= kLargestMember >> 8) return -1;
      number = number << 8 | static_cast<uint8_t>(digit);
    }
    return number;
  }
  for (const char digit : up_to_zero(field)) {
    if (digit == ' ') continue;
    if (digit < '0' || digit > '7') return -1;
    number = number << 3 | (digit - '0');
  }
  return number;
}

int64_t size_in(std::string_view block) { return parse_number(block.substr(kSizeAt, 12)); }

std::string name_in(std::string_view block) {
  const std::string_view name = up_to_zero(block.substr(0, kNameBytes));
  const bool has_prefix =
      up_to_zero(block.substr(kMagicAt, 6)) == "ustar" && block[kPrefixAt] != '\0';
  if (!has_prefix) return std::string(name);
  return fmt::format("{}/{}", up_to_zero(block.substr(kPrefixAt, kPrefixBytes)), name);
}

template <class Byte>
int sum_of(std::string_view bytes) {
  int sum = 0;
  for (const char byte : bytes) sum += static_cast<Byte>(byte);
  return sum;
}

template <class Byte>
int checksum_of(std::string_view block) {
  return sum_of<Byte>(block) - sum_of<Byte>(block.substr(kChecksumAt, 8)) + 8 * ' ';
}

// What extension headers say of the member after them.
struct Overrides {
  std::optional<std::string> name;
  std::optional<int64_t> size;
  bool is_sparse = false;

  // Lines of "LENGTH KEY=VALUE".
  bool add_pax(std::string_view text) {
    while (!text.empty() && text[0] != '\0') {
      const size_t space = text.find(' '), equals = text.find('=');
      const auto length = parse_count(text.substr(0, space));
      if (!length || *length > std::ssize(text) || equals < space ||
          equals >= static_cast<size_t>(*length) || text[*length - 1] != '\n') {
        return false;
      }
      const std::string_view key = text.substr(space + 1, equals - space - 1);
      const std::string_view value = text.substr(equals + 1, *length - equals - 2);
      if (key == "path" && !value.empty()) name = up_to_zero(value);
      if (key == "size") {
        size = parse_count(value);
        if (!size || *size > kLargestMember) return false;
      }
      is_sparse |= key.starts_with("GNU.sparse.");
      text.remove_prefix(*length);
    }
    return true;
  }
};

void align_to_block(ByteStream& stream) { stream.consume(-stream.position() & (kTarBlock - 1)); }

TarEntry pass_damage(ByteStream& stream, int64_t offset, std::string_view found) {
  align_to_block(stream);
  std::string_view block = stream.peek(kTarBlock);
  for (; !block.empty() && !is_tar_header(block); block = stream.peek(kTarBlock)) {
    stream.consume(kTarBlock);
  }
  return {.data = {offset, 0},
          .damage = fmt::format("expected a tar header at offset {}, got {}; {}", offset, found,
                                block.empty()
                                    ? "nothing after it can be read"
                                    : fmt::format("the next is at offset {}", stream.position()))};
}

// Whether the zeros at the stream's position end an archive, rather than replace a part of one.
bool pass_end_marker(ByteStream& stream) {
  const int64_t start = stream.position();
  std::string_view block = stream.peek(kTarBlock);
  for (; !block.empty() && is_all_zero(block); block = stream.peek(kTarBlock)) {
    stream.consume(kTarBlock);
  }
  const int64_t zeros = stream.position() - start;
  if (block.empty()) return zeros <= kMostPadding;
  const bool fills_record = zeros > kEndMarker && zeros < kEndMarker + kUsualRecord &&
                            stream.position() % kUsualRecord == 0;
  return zeros == kEndMarker || fills_record;
}

}  // namespace

bool is_tar_header(std::string_view block) {
  if (block.size() < kTarBlock) return false;
  block = block.substr(0, kTarBlock);
  const int64_t checksum = parse_number(block.substr(kChecksumAt, 8));
  return checksum > 0 && size_in(block) >= 0 &&
         (checksum == checksum_of<uint8_t>(block) || checksum == checksum_of<int8_t>(block));
}

bool is_tar_header_of(std::string_view block, std::string_view name, int64_t size) {
  // What a header cannot hold is in an extension before it. Tools that list names escape some.
  const bool is_plain =
      !name.empty() && name.size() < kNameBytes &&
      std::ranges::all_of(name, [](char c) { return c >= ' ' && c < 127 && c != '\\'; });
  return is_tar_header(block) && (size_in(block) == size || size >= int64_t{1} << 33) &&
         (!is_plain || name_in(block) == name);
}

std::optional<TarEntry> next_tar_entry(ByteStream& stream, TarWatch* watch) {
  Overrides overrides;
  for (bool is_extended = false;;) {
    align_to_block(stream);
    const int64_t offset = stream.position();
    const std::string_view block = stream.peek(kTarBlock);
    if (block.empty() && !is_extended) return std::nullopt;
    const bool is_marker = !block.empty() && is_all_zero(block);
    if (watch != nullptr) watch->is_closed = is_marker;
    if (is_marker) {
      if (pass_end_marker(stream) && !is_extended) continue;
      return pass_damage(stream, offset, "zeros");
    }
    if (block.size() < kTarBlock) return pass_damage(stream, offset, "the end of the file");
    if (!is_tar_header(block)) return pass_damage(stream, offset, "other bytes");

    const char type = block[kTypeAt];
    TarEntry entry{name_in(block), {offset + kTarBlock, size_in(block)}};
    stream.consume(kTarBlock);
    if (std::string_view("LKxX").find(type) != std::string_view::npos) {
      std::string text;
      if (entry.data.size > kLargestExtension || !stream.consume(entry.data.size, &text) ||
          ((type == 'x' || type == 'X') && !overrides.add_pax(text))) {
        return pass_damage(stream, offset, "a damaged extension header");
      }
      if (type == 'L') overrides.name = up_to_zero(text);
      is_extended = true;
      continue;
    }

    if (overrides.name) entry.name = std::move(*overrides.name);
    entry.data.size = overrides.size.value_or(entry.data.size);
    if (overrides.is_sparse || type == 'S') {
      stream.consume(entry.data.size);
      return pass_damage(stream, offset, "a sparse file, which is not supported");
    }
    if ((type == '0' || type == '\0' || type == '7') && !entry.name.ends_with('/')) return entry;
    if (watch != nullptr && (type == '1' || type == '2')) watch->on_link(entry);
    const bool has_data = type < '1' || type > '6';
    if (has_data && !stream.consume(entry.data.size)) {
      return pass_damage(stream, offset, "one that claims more than the file holds");
    }
    overrides = {};
    is_extended = false;
  }
}

}  // namespace feedline
