#include "kernels/resample/tensor_passes.h"

#include <algorithm>

namespace feedline::resample {
namespace {

/// The dimensions that need a pass; at least one. Shrinking comes first and growing last, and the
/// pass along the rows, which vectorizes worst, meets the fewest rows.
std::vector<int> pass_order(const TensorResampleJob& job) {
  std::vector<int> order;
  auto growing = order.begin();
  for (int dimension = 1; dimension <= kMaxResampledAxes; ++dimension) {
    const ResampleAxis& axis = job.axes[dimension - 1];
    if (only_crops(axis)) continue;
    growing = order.insert(growing, dimension);
    if (axis.count <= touched_inputs(axis).size()) ++growing;
  }
  if (order.empty()) order.push_back(1);
  return order;
}

}  // namespace

std::vector<TensorPass> plan_passes(const TensorResampleJob& job,
                                    const std::function<std::byte*(size_t)>& allocate) {
  const auto is_empty = [](const ResampleAxis& axis) { return axis.count == 0; };
  if (job.outer == 0 || job.channels == 0 || std::ranges::any_of(job.axes, is_empty)) return {};

  TensorPass pass{.input = static_cast<const std::byte*>(job.input),
                  .input_strides = job.input_strides,
                  .extents = {job.outer},
                  .channels = job.channels,
                  .input_type = job.input_type};
  for (pass.dimension = 1; pass.dimension <= kMaxResampledAxes; ++pass.dimension) {
    const IndexRange touched = touched_inputs(job.axes[pass.dimension - 1]);
    pass.extents[pass.dimension] = touched.size();
    pass.input += touched.begin * pass.tap_stride() * size_of(job.input_type);
  }

  std::vector<TensorPass> passes;
  const std::vector<int> order = pass_order(job);
  for (const int dimension : order) {
    pass.dimension = dimension;
    pass.axis = job.axes[dimension - 1];
    pass.touched = touched_inputs(pass.axis);
    pass.extents[dimension] = pass.axis.count;
    pass.taps = max_taps(pass.axis);
    const size_t count = pass.axis.count;
    pass.spans = reinterpret_cast<IndexRange*>(allocate(count * sizeof(IndexRange)));
    pass.weights = reinterpret_cast<float*>(allocate(count * pass.taps * sizeof(float)));
    if (dimension == order.back()) {
      pass.output = static_cast<std::byte*>(job.output);
      pass.output_type = job.output_type;
    } else {
      pass.output = allocate(pass.row_count() * pass.row_length() * sizeof(float));
    }
    passes.push_back(pass);

    const int64_t plane = pass.extents[2] * pass.row_length();
    pass.input = pass.output;
    pass.input_type = DType::float32;
    pass.input_strides = {pass.extents[1] * plane, plane, pass.row_length()};
  }
  return passes;
}

}  // namespace feedline::resample
