#pragma once

#include "feedline/operator.h"

namespace feedline {

/// A new shape and layout for a sample's bytes. The owner's optional input 1 holds the shape, and
/// must be an `InputUse::parameter`.
class ReshapeArguments {
 public:
  explicit ReshapeArguments(Operator* owner);

  /// Call from `configure`.
  void check(const NodeSetup& setup) const;
  /// Whether the user asked for any change.
  bool given(const NodeSetup& setup) const;
  /// Input 0 as an array of `dtype` with the same bytes.
  TensorDesc apply(const SampleContext& sample, DType dtype) const;

 private:
  /// A negative extent is still to be found.
  Shape requested_shape(const SampleContext& sample, DType dtype) const;
  Shape relative_shape(const SampleContext& sample) const;

  SampleArg<std::vector<int64_t>> shape_;
  SampleArg<std::vector<float>> rel_shape_;
  SampleArg<std::vector<int>> src_dims_;
  Arg<Layout> layout_;
};

}  // namespace feedline
