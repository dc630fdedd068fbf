#include "codecs/jpeg/cpu/planes.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>

#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/cpu/rows.h"

namespace feedline::jpeg::cpu {
namespace {

constexpr size_t kCacheLine = 64;

// The first MCU and the number of them along one axis. A doubled sample depends on the next one
// on its own side, which may lie in another MCU.
std::pair<int, int> mcu_range(int start, int length, int ratio, bool filtered, int extent) {
  const int reach = filtered && ratio == 2 ? 1 : 0;
  const int first = std::max(start - reach, 0) / (8 * ratio);
  const int last = std::min(start + length - 1 + reach, extent - 1) / (8 * ratio);
  return {first, last - first + 1};
}

}  // namespace

bool Planes::supports(const Header& header) {
  if (header.color_space == ColorSpace::gray) return true;
  const auto is_single = [](const Component& c) { return c.horizontal == 1 && c.vertical == 1; };
  if (header.color_space != ColorSpace::ycbcr || !is_single(header.components[1]) ||
      !is_single(header.components[2]) || header.max_horizontal > 2 || header.max_vertical > 2) {
    return false;
  }
  return header.max_horizontal == 1 ||
         upsampling_for(2, header.max_vertical, plane_extent(header.width, 2)) !=
             Upsampling::repeat;
}

Planes::Planes(const Header& header, Window window, int channels, uint8_t* pixels,
               Scratch<uint8_t>& scratch)
    : window_(window),
      channels_(channels),
      count_(std::min<int>(channels, header.component_count)),
      ratio_x_(header.max_horizontal),
      ratio_y_(header.max_vertical),
      chroma_width_(plane_extent(header.width, ratio_x_)),
      chroma_height_(plane_extent(header.height, ratio_y_)),
      next_y_(window.y),
      pixels_(pixels) {
  const auto [x, width] = mcu_range(window.x, window.width, ratio_x_, count_ > 1, header.width);
  const auto [y, height] = mcu_range(window.y, window.height, ratio_y_, count_ > 1, header.height);
  mcus_ = {x, y, width, height};
  // An odd number of cache lines spreads a block's rows over the cache's sets.
  const size_t row_bytes = 8 * (width * ratio_x_ + kIdctGroup) + kRowPadding;
  stride_ = ((row_bytes + kCacheLine - 1) / kCacheLine | 1) * kCacheLine;
  uint8_t* memory = scratch.take(count_ * kRingRows * stride_ + 2 * kCacheLine);
  samples_ = memory + 2 * kCacheLine - reinterpret_cast<uintptr_t>(memory) % kCacheLine;
}

void Planes::replicate_edges(int plane, int mcu_row) const {
  for (int y = 8 * mcu_row; y < 8 * mcu_row + 8; ++y) {
    if (mcus_.x == 0) *sample(plane, y, -1) = *sample(plane, y, 0);
    if (8 * (mcus_.x + mcus_.width) >= chroma_width_) {
      *sample(plane, y, chroma_width_) = *sample(plane, y, chroma_width_ - 1);
    }
  }
}

const uint8_t* Planes::chroma_row(int plane, int y) const {
  if (ratio_x_ == 1 && ratio_y_ == 1) return sample(plane, y, window_.x);
  const int first = window_.x / ratio_x_;
  const int count = (window_.x + window_.width - 1) / ratio_x_ - first + 1;
  const int nearest = y / ratio_y_;
  const int neighbour = std::clamp(nearest + (y % 2 == 0 ? -1 : 1), 0, chroma_height_ - 1);
  // Chroma's ring is shorter than its place, whose last row is free for the result.
  uint8_t* out = samples_ + ((plane + 1) * kRingRows - 1) * stride_;
  upsample_row(upsampling_for(ratio_x_, ratio_y_, chroma_width_), sample(plane, nearest, first),
               sample(plane, neighbour, first), y % 2, count, out);
  return out + window_.x % ratio_x_;
}

void Planes::write_pixels(int mcu_row) {
  if (ratio_x_ == 2) {
    for (int plane = 1; plane < count_; ++plane) replicate_edges(plane, mcu_row);
  }
  int end = window_.y + window_.height;
  if (mcu_row + 1 < mcus_.y + mcus_.height) {
    // When chroma is doubled downwards, the last row waits for its neighbour.
    end = std::min(end, (mcu_row + 1) * 8 * ratio_y_ - (ratio_y_ - 1));
  }
  for (; next_y_ < end; ++next_y_, pixels_ += window_.width * channels_) {
    const uint8_t* luma = sample(0, next_y_, window_.x);
    if (channels_ == 1) {
      std::memcpy(pixels_, luma, window_.width);
    } else if (count_ == 1) {
      gray_row_to_rgb(luma, window_.width, pixels_);
    } else {
      ycbcr_row_to_rgb(luma, chroma_row(1, next_y_), chroma_row(2, next_y_), window_.width,
                       pixels_);
    }
  }
}

}  // namespace feedline::jpeg::cpu
