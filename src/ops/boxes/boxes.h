// Boxes and their labels, as operators read and write them.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "feedline/operator.h"

namespace feedline {

/// In the order x, y, z. A box of two dimensions spans [0, 1] in z.
struct Box {
  static constexpr int kMaxDimensions = 3;

  float extent(int axis) const { return end[axis] - start[axis]; }
  float volume() const { return extent(0) * extent(1) * extent(2); }
  /// This box with its corners moved to the nearest points of `limits`.
  Box clipped(const Box& limits) const;

  std::array<float, kMaxDimensions> start{0, 0, 0}, end{1, 1, 1};
};

/// What each of a box's numbers means: x, y and z are starts, X, Y and Z ends, W, H and D extents.
class BoxLayout {
 public:
  /// Throws unless there is a start and an end, or a start and an extent, for 2 or 3 axes.
  explicit BoxLayout(const Layout& letters = "xyXY");

  int dimensions() const { return dimensions_; }
  /// Throws unless `boxes` has a row of the layout's length for each box.
  std::vector<Box> read(const Tensor& boxes) const;
  /// For `computed` operators.
  void write(std::span<const Box> boxes, const SampleContext& sample, int output) const;

 private:
  int dimensions_;
  bool has_ends_;
  std::array<int, Box::kMaxDimensions> first_{}, second_{};  ///< Places in a row, for each axis.
};

/// The number of boxes. Throws unless there are rows of `length` numbers, or no numbers at all.
int64_t count_boxes(const Shape& boxes, int length);
/// Throws unless `labels` has an entry on its first axis for each box.
void check_labels(const Shape& labels, int64_t box_count);
/// For `computed` operators: makes an output of the chosen entries of the first axis.
void output_rows(const SampleContext& sample, const Tensor& from, std::span<const int32_t> rows,
                 int output);

}  // namespace feedline
