#pragma once

#include "feedline/operator.h"

namespace feedline {

/// The arguments `axes` and `axis_names`.
class ReducedAxes {
 public:
  explicit ReducedAxes(Operator* owner);

  void check() const;
  bool given() const { return axes_.given() || names_.given(); }
  /// Bit i tells of axis i. All axes, unless some are given.
  uint32_t of(const TensorDesc& input) const;

 private:
  Arg<std::vector<int>> axes_;
  Arg<Layout> names_;
};

/// With an extent of 1 along each of the axes.
Shape reduced_shape(Shape shape, uint32_t axes);

}  // namespace feedline
