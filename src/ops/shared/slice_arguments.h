#pragma once

#include "feedline/operator.h"
#include "ops/shared/region.h"

namespace feedline {

/// A window given by its start and its end or shape on chosen axes: in named arguments, or in the
/// owner's inputs 1 and 2, which it must declare as `InputUse::parameter`.
class SliceArguments {
 public:
  explicit SliceArguments(Operator* owner);

  /// Call from `configure`.
  void check(const NodeSetup& setup) const;
  Region region(const SampleContext& sample, const Shape& input, const Layout& layout) const;

 private:
  std::vector<int> axes(const SampleContext& sample, int rank, const Layout& layout) const;

  SampleArg<std::vector<int>> axes_;
  Arg<Layout> axis_names_;
  SampleArg<std::vector<int64_t>> start_;
  SampleArg<std::vector<float>> rel_start_;
  SampleArg<std::vector<int64_t>> end_;
  SampleArg<std::vector<float>> rel_end_;
  SampleArg<std::vector<int64_t>> shape_;
  SampleArg<std::vector<float>> rel_shape_;
  Arg<bool> normalized_anchor_, normalized_shape_;
};

}  // namespace feedline
