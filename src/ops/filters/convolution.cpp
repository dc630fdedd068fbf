#include "ops/filters/convolution.h"

#include "core/fail.h"

namespace feedline {

filter::Planes planes_of(const SampleFrame& frame, int number) {
  const FrameShape& shape = frame.shape;
  const auto start = [&](const Tensor& tensor) {
    return tensor.data +
           frame.plane(number) * (tensor.bytes() / (shape.frames * shape.planes_in_frame()));
  };
  const Tensor& input = frame.sample.input();
  const Tensor& output = frame.sample.output();
  return {start(input),
          start(output),
          input.dtype,
          output.dtype,
          {shape.depth, shape.height, shape.width},
          shape.plane_channels()};
}

void require_one_or_each_axis(size_t count, std::string_view name, const FrameShape& shape) {
  if (count != 1 && count != static_cast<size_t>(shape.rank)) {
    fail_argument("expected `{}` to have one value, or one for each of {} spatial axes, got {}",
                  name, shape.rank, count);
  }
}

DType ConvolutionType::for_input(const TensorDesc& input) const {
  if (input.dtype == DType::boolean) fail_argument("expected numbers, got bool");
  return dtype_.value_or(input.dtype);
}

TensorDesc SeparableOperator::output_for(const SampleContext& sample, const FrameShape&) const {
  const Tensor& input = sample.input();
  return {type_.for_input(input), input.shape, input.layout};
}

void SeparableOperator::add_jobs(const SampleFrame& frame, const SeparableTerms& terms,
                                 std::vector<filter::SeparableJob>& jobs) const {
  for (int plane = 0; plane < frame.shape.planes_in_frame(); ++plane) {
    jobs.push_back({planes_of(frame, plane), terms});
  }
}

}  // namespace feedline
