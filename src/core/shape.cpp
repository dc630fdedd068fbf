#include "feedline/shape.h"

#include "core/fail.h"

namespace feedline {

Shape::Shape(std::span<const int64_t> extents) {
  if (extents.size() > kMaxRank) {
    fail_argument("expected at most {} axes, got {}", kMaxRank, extents.size());
  }
  std::ranges::copy(extents, extents_.begin());
  rank_ = static_cast<int>(extents.size());
}

void Shape::push_back(int64_t extent) {
  if (rank_ == kMaxRank) fail_argument("expected at most {} axes, got more", kMaxRank);
  extents_[rank_++] = extent;
}

int64_t Shape::volume() const {
  // Small enough that neither a byte count nor a batch's sum of them can overflow.
  constexpr int64_t kMaxVolume = int64_t{1} << 40;
  int64_t product = 1;
  bool empty = false;
  for (const int64_t extent : *this) {
    if (extent < 0) fail_argument("expected no negative extent, got shape {}", to_string(*this));
    empty |= extent == 0;
    if (__builtin_mul_overflow(product, std::max<int64_t>(extent, 1), &product) ||
        product > kMaxVolume) {
      fail_argument("expected at most 2^40 elements in a sample, got shape {}", to_string(*this));
    }
  }
  return empty ? 0 : product;
}

Layout::Layout(std::string_view letters) {
  if (letters.size() > kMaxRank) {
    fail_argument("expected a layout of at most {} letters, got \"{}\"", kMaxRank, letters);
  }
  // Operators move single bytes, which would tear other characters apart.
  if (std::ranges::any_of(letters, [](unsigned char letter) { return letter > 127; })) {
    fail_argument("expected a layout of ASCII letters, got \"{}\"", letters);
  }
  std::ranges::copy(letters, letters_.begin());
  size_ = static_cast<uint8_t>(letters.size());
}

std::string to_string(const Shape& shape) {
  std::string text = "(";
  for (int axis = 0; axis < shape.rank(); ++axis) {
    text += (axis > 0 ? ", " : "") + std::to_string(shape[axis]);
  }
  return text + (shape.rank() == 1 ? ",)" : ")");
}

}  // namespace feedline
