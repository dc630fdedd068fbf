#pragma once

#include "kernels/copy/rows.h"
#include "kernels/copy/vector_kernels.h"

namespace feedline::copy {

/// Lays a row's pixels end to end, or evenly spaced, on the CPU. One byte shuffle serves all narrow
/// patterns: mirrored pixels, one plane of interleaved ones, reordered channels, added channels.
class Gather {
 public:
  Gather(const CopyJob& rows, const VectorKernels& kernels);

  /// `from` is the first pixel's first part that has a source. Parts with none get arbitrary
  /// values.
  void operator()(const std::byte* from, int64_t count, std::byte* to) const;

 private:
  void plan_shuffle();
  template <class Bits>
  void gather_each(const std::byte* from, int64_t count, std::byte* to) const;
  void gather_plainly(const std::byte* from, int64_t count, std::byte* to) const;

  const VectorKernels& kernels_;
  int size_;
  int64_t stride_;
  CopyAxis parts_;
  int64_t pixel_bytes_;
  int64_t to_step_;  ///< From one pixel of the output to the next.
  bool dense_;

  Shuffle shuffle_{};
  int64_t pixels_per_shuffle_ = 0;  ///< Zero if the pattern is too wide.
  int64_t window_ = 0;              ///< Where a shuffle reads, from its first pixel.
  int64_t reach_ = 0;               ///< How many pixels a shuffle's reads and writes lie within.
};

}  // namespace feedline::copy
