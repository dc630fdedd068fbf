// The samples around a window, two rows of MCUs at a time, and the making of pixels from them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "codecs/jpeg/arithmetic.h"
#include "codecs/jpeg/cpu/scratch.h"
#include "codecs/jpeg/header.h"
#include "core/window.h"

namespace feedline::jpeg::cpu {

class Planes {
 public:
  /// Grey, or YCbCr whose chroma has one block in an MCU, and luma one or two each way.
  static bool supports(const Header& header);

  Planes(const Header& header, Window window, int channels, uint8_t* pixels,
         Scratch<uint8_t>& scratch);

  /// The MCUs that the window's pixels depend on.
  Window mcus() const { return mcus_; }
  /// The planes that they depend on: grey pixels need only the first.
  int count() const { return count_; }
  size_t stride() const { return stride_; }

  /// Where the block goes that is `block_row` and `block_column` from the corner of its plane.
  uint8_t* block(int plane, int block_row, int block_column) const {
    return sample(plane, 8 * block_row, 8 * block_column);
  }

  /// Writes the pixels that are known once `mcu_row`, the next in turn, has been filled in.
  void write_pixels(int mcu_row);

 private:
  static constexpr int kRingRows = 32;

  uint8_t* sample(int plane, int y, int x) const {
    const int left = mcus_.x * 8 * (plane == 0 ? ratio_x_ : 1);
    const int rows = plane == 0 && ratio_y_ == 2 ? kRingRows : 8 * ratio_y_;
    return samples_ + (plane * kRingRows + (y & (rows - 1))) * stride_ + (x - left);
  }

  void replicate_edges(int plane, int mcu_row) const;
  const uint8_t* chroma_row(int plane, int y) const;

  Window window_;
  Window mcus_;
  int channels_;
  int count_;
  int ratio_x_;
  int ratio_y_;
  int chroma_width_;
  int chroma_height_;
  int next_y_;
  size_t stride_;
  uint8_t* samples_;
  uint8_t* pixels_;
};

}  // namespace feedline::jpeg::cpu
