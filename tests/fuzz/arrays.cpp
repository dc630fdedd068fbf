// NumPy's .npy files, and the ZIP archives that hold them.
#include <cstring>

#include "io/npy.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

std::vector<std::byte> read_box(const NpyFile& file, const NpyBox& box) {
  std::vector<std::byte> bytes(box.extent.volume() * size_of(file.dtype()));
  file.read(box, bytes.data());
  return bytes;
}

// A box must end with the element that the whole array has there.
void check_array(const NpyFile& file, Choices& choices) {
  const Shape stored = file.in_file_order(file.shape());
  NpyBox whole{.extent = stored}, part;
  for (int axis = 0; axis < stored.rank(); ++axis) whole.anchor.push_back(0);
  const std::vector<std::byte> all = read_box(file, whole);
  if (all.empty()) return;
  int64_t last = 0;
  for (int axis = 0; axis < stored.rank(); ++axis) {
    part.anchor.push_back(choices.below(stored[axis]));
    part.extent.push_back(1 + choices.below(stored[axis] - part.anchor[axis]));
    last = last * stored[axis] + part.anchor[axis] + part.extent[axis] - 1;
  }
  read_box(file, file.widened(part));
  const std::vector<std::byte> some = read_box(file, part);
  const size_t size = size_of(file.dtype());
  FUZZ_CHECK(std::memcmp(&some[some.size() - size], &all[last * size], size) == 0);
}

FUZZ_TARGET(npy) {
  Choices choices(input);
  const ByteSource source = ByteSource::of(std::as_bytes(std::span(input)));
  accepts([&] { check_array(NpyFile(source, choices.one_in(2) ? "a" : ""), choices); });
}

}  // namespace
}  // namespace feedline::fuzz
