#include "ops/color/pixel_operator.h"

namespace feedline {
namespace {

bool takes_each_channel(const pixel::Map& map) {
  return std::visit([]<class M>(const M&) { return M::kIn == 1 && M::kOut == 1; }, map);
}

}  // namespace

TensorDesc PixelOperator::output_for(const SampleContext& sample, const FrameShape& shape) const {
  const Tensor& input = sample.input();
  PixelOutput output{input.dtype, shape.channels, shape.layout};
  describe(input, shape, output);
  TensorDesc desc{output.dtype, input.shape, output.layout};
  if (const int axis = shape.layout.find('C'); axis >= 0) {
    desc.shape[axis] = output.channels;
  } else if (output.channels != 1) {
    desc.shape.push_back(output.channels);
    if (!desc.layout.empty()) desc.layout = std::string(desc.layout.view()) + 'C';
  }
  return desc;
}

void PixelOperator::add_jobs(const SampleFrame& frame, const pixel::Map& map,
                             std::vector<pixel::Job>& jobs) const {
  pixel::Run run = frame.pixels();
  if (!takes_each_channel(map)) return jobs.push_back({run, map});
  const int64_t step = run.from_strides.channel;
  const bool is_dense = !frame.shape.has_planar_channels || step == run.count;
  run.count *= is_dense ? frame.shape.channels : 1;
  run.from_strides = run.to_strides = {};
  for (int64_t c = 0; c < (is_dense ? 1 : frame.shape.channels); ++c) {
    jobs.push_back({run, map});
    jobs.back().run.from += c * step * size_of(run.from_type);
    jobs.back().run.to += c * step * size_of(run.to_type);
  }
}

}  // namespace feedline
