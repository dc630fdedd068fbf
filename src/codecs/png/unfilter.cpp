// A pixel depends on its left neighbour, so one row cannot fill a vector, and its time is the
// latency of the predictor. Instead eight rows advance together, each a pixel behind the one above.
// The vectors are the compiler's own: SSE2 and NEON suffice, so there is nothing to dispatch on.
#include "codecs/png/unfilter.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <type_traits>

namespace feedline::png {
namespace {

uint8_t paeth(int left, int up, int corner) {
  const int to_left = std::abs(up - corner), to_up = std::abs(left - corner);
  const int to_corner = std::abs(left + up - 2 * corner);
  const int nearer = to_left <= to_up ? left : up;
  return std::min(to_left, to_up) <= to_corner ? nearer : corner;
}

void unfilter_row(int filter, uint8_t* row, const uint8_t* above, size_t length, size_t step) {
  const auto each = [&](auto predict) {
    for (size_t i = 0; i < step; ++i) row[i] += predict(0, above[i], 0);
    for (size_t i = step; i < length; ++i)
      row[i] += predict(row[i - step], above[i], above[i - step]);
  };
  if (filter == kSub) each([](int left, int, int) { return left; });
  if (filter == kUp) each([](int, int up, int) { return up; });
  if (filter == kAverage) each([](int left, int up, int) { return (left + up) / 2; });
  if (filter == kPaeth) each([](int left, int up, int corner) { return paeth(left, up, corner); });
}

// A word for each of four rows, which holds up to four bytes of a pixel.
using Words = uint32_t __attribute__((vector_size(16)));
using Lanes = uint8_t __attribute__((vector_size(16)));

Lanes least(Lanes a, Lanes b) { return a < b ? a : b; }
Lanes most(Lanes a, Lanes b) { return a < b ? b : a; }

Lanes paeth(Lanes left, Lanes up, Lanes corner) {
  const Lanes low_left = least(left, corner), low_up = least(up, corner);
  const Lanes to_left = most(up, corner) - low_up, to_up = most(left, corner) - low_left;
  const Lanes nearest = least(to_left, to_up);
  // With both neighbours on one side of the corner, the corner is never the nearest.
  const auto same_side = Lanes((low_left == corner) == (low_up == corner));
  const Lanes to_corner = (most(to_left, to_up) - nearest) | same_side;
  return least(nearest, to_corner) == nearest ? (to_left == nearest ? left : up) : corner;
}

// Four rows. None, Sub and Up are Paeth's predictor with some neighbours taken as zero.
class Quartet {
 public:
  Quartet(const uint8_t* rows, size_t stride) {
    const Words filters{rows[0], rows[stride], rows[2 * stride], rows[3 * stride]};
    is_paeth_ = Lanes(filters == uint32_t{kPaeth});
    is_average_ = Lanes(filters == uint32_t{kAverage});
    uses_left_ = Lanes(filters == uint32_t{kSub}) | is_paeth_;
    uses_up_ = Lanes(filters == uint32_t{kUp}) | is_paeth_;
  }

  Words latest() const { return Words(left_); }

  // The first word of `above` is the pixel above the first row's.
  [[gnu::always_inline]] void advance(Words residuals, Words above) {
    const auto up = Lanes(__builtin_shufflevector(Words{}, latest(), 0, 4, 5, 6) | above);
    const Lanes average = ((left_ & up) + ((left_ ^ up) >> 1)) & is_average_;
    left_ = Lanes(residuals) + average + paeth(left_ & uses_left_, up & uses_up_, corner_);
    corner_ = up & is_paeth_;
  }

 private:
  Lanes is_paeth_, is_average_, uses_left_, uses_up_;
  Lanes left_{}, corner_{};
};

// Restores `kBytes` bytes of each of `pixels` pixels, which are `step` bytes apart.
template <int kBytes>
void unfilter_diagonally(Quartet upper, Quartet lower, uint8_t* rows, ptrdiff_t stride,
                         const uint8_t* above, ptrdiff_t pixels, ptrdiff_t step) {
  const auto advance = [&](ptrdiff_t x, auto is_inside) __attribute__((always_inline)) {
    const auto has = [&](int row) { return is_inside || (x >= row && x - row < pixels); };
    const auto at = [&](int row) { return rows + x * step + row * (stride - step); };
    const auto load = [&](const uint8_t* bytes) {
      uint32_t word = 0;
      std::memcpy(&word, bytes, is_inside ? sizeof(word) : kBytes);
      return word;
    };
    const auto in = [&](int row) { return has(row) ? load(at(row)) : 0; };
    lower.advance(Words{in(4), in(5), in(6), in(7)},
                  __builtin_shufflevector(upper.latest(), Words{}, 3, 4, 4, 4));
    upper.advance(Words{in(0), in(1), in(2), in(3)}, Words{has(0) ? load(above + x * step) : 0});
#pragma GCC unroll 8
    for (int row = 0; row < kRowsAtOnce; ++row) {
      const uint32_t word = (row < 4 ? upper : lower).latest()[row % 4];
      if (has(row)) std::memcpy(at(row), &word, kBytes);
    }
  };
  // Inside, every row has a pixel, and a whole word can be read there.
  const ptrdiff_t inside_end = pixels - 3;
  for (ptrdiff_t x = 0; x < pixels + kRowsAtOnce - 1; ++x) {
    if (x == kRowsAtOnce - 1) {
      for (; x < inside_end; ++x) advance(x, std::true_type{});
    }
    advance(x, std::false_type{});
  }
}

}  // namespace

void unfilter(uint8_t* rows, size_t stride, int count, const uint8_t* above, size_t length,
              int pixel_bytes) {
  // What a row costs by itself, in eighths of a diagonal run.
  constexpr int kCosts[] = {0, 2, 0, 3, 8};
  int cost = 0;
  for (int row = 0; row < count; ++row) cost += kCosts[rows[row * stride]];
  if (count < kRowsAtOnce || cost < 8) {
    for (int row = 0; row < count; ++row, above = rows + 1, rows += stride) {
      unfilter_row(rows[0], rows + 1, above, length, pixel_bytes);
    }
    return;
  }
  constexpr std::array kBySize{unfilter_diagonally<1>, unfilter_diagonally<2>,
                               unfilter_diagonally<3>, unfilter_diagonally<4>};
  const int part = pixel_bytes <= 4 ? pixel_bytes : pixel_bytes / 2;
  for (int first = 0; first < pixel_bytes; first += part) {
    kBySize[part - 1]({rows, stride}, {rows + 4 * stride, stride}, rows + 1 + first,
                      static_cast<ptrdiff_t>(stride), above + first,
                      static_cast<ptrdiff_t>(length / pixel_bytes), pixel_bytes);
  }
}

}  // namespace feedline::png
