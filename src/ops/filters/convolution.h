// What the convolutions share. An input with no layout has only spatial axes.
#pragma once

#include "kernels/filter/convolve.h"
#include "ops/color/frame_operator.h"

namespace feedline {

/// One plane of a frame, and of an output with the same frames and channels.
filter::Planes planes_of(const SampleFrame& frame, int number);

void require_one_or_each_axis(size_t count, std::string_view name, const FrameShape& shape);

/// An argument with one value, or one for each spatial axis, as values for the depth, the height
/// and the width. Axes that the input lacks get `absent`.
template <class T>
std::array<T, 3> on_each_axis(const SampleFrame& frame, const SampleArg<std::vector<T>>& argument,
                              T absent) {
  const std::vector<T> given = frame(argument);
  require_one_or_each_axis(given.size(), argument.name(), frame.shape);
  std::array<T, 3> values{absent, absent, absent};
  for (int axis = 0; axis < frame.shape.rank; ++axis) {
    values[3 - frame.shape.rank + axis] = given[given.size() == 1 ? 0 : axis];
  }
  return values;
}

class ConvolutionType {
 public:
  explicit ConvolutionType(Operator* owner)
      : dtype_(owner, "dtype", "The output's type; by default the input's.") {}

  DType for_input(const TensorDesc& input) const;

 private:
  Arg<DType> dtype_;
};

using SeparableTerms = std::vector<filter::SeparableTerm>;

class SeparableOperator : public FrameOperator<SeparableTerms, filter::SeparableJob,
                                               filter::run_separable, filter::launch_separable> {
  FrameShape shape_of(const TensorDesc& input) const final { return FrameShape::of(input); }
  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const final;
  void add_jobs(const SampleFrame& frame, const SeparableTerms& terms,
                std::vector<filter::SeparableJob>& jobs) const final;

  ConvolutionType type_{this};
};

}  // namespace feedline
