// Colours from a Bayer mosaic of uint8 or uint16, whose width and height are even.
#pragma once

#include <cmath>
#include <span>

#include "core/convert.h"
#include "core/unroll.h"
#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "kernels/filter/border.h"
#include "kernels/pixel/bytes.h"

namespace feedline::filter {

enum class Demosaic : int { bilinear, edge_aware, gray, gradients, chroma_guided };

/// `beside` is red on the rows that sense red and blue on the others; `opposite` is the other one.
struct SiteColor {
  int beside, green, opposite;
};

// In these, `at(y, x)` is the sensor at that offset from the site.

/// Four times the means of the nearest sensors.
template <class At>
FEEDLINE_HD SiteColor bilinear_sums(const At& at, bool is_green) {
  const int across = at(0, -1) + at(0, 1), down = at(-1, 0) + at(1, 0), own = 4 * at(0, 0);
  const int corners = at(-1, -1) + at(-1, 1) + at(1, -1) + at(1, 1);
  return {is_green ? 2 * across : own, is_green ? own : across + down,
          is_green ? 2 * down : corners};
}

/// Chang, Cheung and Pang's variable number of gradients: the colours' differences are averaged
/// over those of eight directions in which the image is smooth.
template <class At>
FEEDLINE_HD SiteColor smooth_directions(const At& at, bool is_green) {
  int gradients[8];
  SiteColor sums[8];
  int least = 1 << 30, most = 0;
  FEEDLINE_UNROLL
  for (int i = 0; i < 8; ++i) {
    const int y = (i + i / 4) / 3 - 1, x = (i + i / 4) % 3 - 1;
    const auto change = [&](int row, int column) {
      return std::abs(at(row - y, column - x) - at(row + y, column + x));
    };
    const int next = 2 * at(y, x), own = at(0, 0) + at(2 * y, 2 * x);
    int gradient = 2 * (change(0, 0) + change(y, x));
    if (x == 0 || y == 0) {
      gradient += change(x, y) + change(-x, -y) + change(y + x, x + y) + change(y - x, x - y);
      const int far = at(2 * y + x, 2 * x + y) + at(2 * y - x, 2 * x - y);
      sums[i] = !is_green ? SiteColor{own, next, at(y + x, x + y) + at(y - x, x - y)}
                : y == 0  ? SiteColor{next, own, far}
                          : SiteColor{far, own, next};
    } else if (is_green) {
      gradient += 2 * (change(y, 0) + change(0, x));
      sums[i] = {at(0, x) + at(2 * y, x), next, at(y, 0) + at(y, 2 * x)};
    } else {
      gradient += std::abs(at(y, 0) - at(0, -x)) + std::abs(at(0, x) - at(-y, 0)) +
                  std::abs(at(2 * y, x) - at(y, 0)) + std::abs(at(y, 2 * x) - at(0, x));
      sums[i] = {own, (at(y, 0) + at(0, x) + at(2 * y, x) + at(y, 2 * x)) / 2, next};
    }
    gradients[i] = gradient;
    least = pixel::lesser(least, gradient);
    most = pixel::greater(most, gradient);
  }
  SiteColor total{};
  int count = 0;
  FEEDLINE_UNROLL
  for (int i = 0; i < 8; ++i) {
    const int taken = gradients[i] < least + pixel::greater(most / 2, 1) ? 1 : 0;
    total = {total.beside + taken * sums[i].beside, total.green + taken * sums[i].green,
             total.opposite + taken * sums[i].opposite};
    count += taken;
  }
  const auto estimate = [&](int sum) {
    const auto difference = static_cast<float>(sum - (is_green ? total.green : total.beside));
    return at(0, 0) + static_cast<int>(std::rint(difference * (0.5F / static_cast<float>(count))));
  };
  return {estimate(total.beside), estimate(total.green), estimate(total.opposite)};
}

/// For `gray`, the result is four times too large.
template <class At>
FEEDLINE_HD SiteColor demosaic(Demosaic how, const At& at, bool is_green) {
  if (how == Demosaic::gradients) return smooth_directions(at, is_green);
  SiteColor sums = bilinear_sums(at, is_green);
  if (how == Demosaic::gray) return sums;
  if (how != Demosaic::bilinear) {
    int across = std::abs(at(0, -1) - at(0, 1)), down = std::abs(at(-1, 0) - at(1, 0));
    if (how == Demosaic::chroma_guided) {
      across = std::abs(at(0, 0) - (at(0, -2) + at(0, 2)) / 2);
      down = std::abs(at(0, 0) - (at(-2, 0) + at(2, 0)) / 2);
    }
    const int smoother = across > down ? at(-1, 0) + at(1, 0) : at(0, -1) + at(0, 1);
    const bool is_decided = how == Demosaic::edge_aware || across != down;
    sums.green = !is_green && is_decided ? 2 * smoother : sums.green;
  }
  const int half = how == Demosaic::chroma_guided ? 0 : 2;
  return {(sums.beside + half) >> 2, (sums.green + half) >> 2, (sums.opposite + half) >> 2};
}

/// Writes red, green and blue, or grey, `step` apart.
template <class T>
FEEDLINE_HD void write_site(Demosaic how, SiteColor color, bool is_red_row, T* out, int step) {
  const int red = is_red_row ? color.beside : color.opposite;
  const int blue = is_red_row ? color.opposite : color.beside;
  if (how == Demosaic::gray) {
    *out = (4899U * red + 9617U * color.green + 1868U * blue + (1U << 15)) >> 16;
    return;
  }
  const bool may_overflow = how == Demosaic::gradients;
  out[0] = may_overflow ? convert<T>(red) : red;
  out[step] = may_overflow ? convert<T>(color.green) : color.green;
  out[2 * step] = may_overflow ? convert<T>(blue) : blue;
}

struct DebayerJob {
  const std::byte* from;
  std::byte* to;
  int height, width;
  int red_y, red_x;  ///< 0 or 1.
  Demosaic how;
  bool is_wide;  ///< Whether the elements are uint16.

  FEEDLINE_HD int rows() const { return height; }
  FEEDLINE_HD int columns() const { return width; }
  FEEDLINE_HD int channels() const { return how == Demosaic::gray ? 1 : 3; }

  FEEDLINE_HD void operator()(int y, int x) const {
    const int64_t first = (int64_t{y} * width + x) * channels();
    // The methods of 3x3 sensors give the rim its neighbours' colours. The others reflect.
    if (how != Demosaic::gradients && how != Demosaic::chroma_guided) {
      if (height > 2) y = pixel::lesser(pixel::greater(y, 1), height - 2);
      if (width > 2) x = pixel::lesser(pixel::greater(x, 1), width - 2);
    }
    int starts[5], columns[5];
    for (int i = 0; i < 5; ++i) {
      starts[i] = inside(y + i - 2, height) * width;
      columns[i] = inside(x + i - 2, width);
    }
    const auto at = [&](int row, int column) -> int {
      const int index = starts[row + 2] + columns[column + 2];
      return is_wide ? reinterpret_cast<const uint16_t*>(from)[index]
                     : reinterpret_cast<const uint8_t*>(from)[index];
    };
    const SiteColor color = demosaic(how, at, ((y ^ x ^ red_y ^ red_x) & 1) != 0);
    const bool is_red_row = (y & 1) == red_y;
    if (is_wide)
      return write_site(how, color, is_red_row, reinterpret_cast<uint16_t*>(to) + first, 1);
    write_site(how, color, is_red_row, reinterpret_cast<uint8_t*>(to) + first, 1);
  }
};

void run_debayer(const DebayerJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_debayers(std::span<const DebayerJob> jobs, GpuQueue& queue));

}  // namespace feedline::filter
