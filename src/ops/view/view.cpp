#include "ops/view/view.h"

#include <cmath>

#include "core/fail.h"
#include "ops/shared/dense_strides.h"

namespace feedline {
namespace {

// Finds the output indices that read inside the input.
CopyAxis clip(const ViewAxis& axis, int64_t input_extent) {
  // Seen from the far end, a backward axis runs forward.
  const int64_t start = axis.step > 0 ? axis.start : input_extent - 1 - axis.start;
  const int64_t step = std::abs(axis.step);
  const auto first_reaching = [&](int64_t index) {
    return index <= start ? 0 : std::min((index - start - 1) / step + 1, axis.extent);
  };
  return {.extent = axis.extent, .begin = first_reaching(0), .end = first_reaching(input_extent)};
}

CopyJob job_of(const SampleContext& sample) {
  return sample.state<View>().job(sample.input(), sample.output().data);
}

}  // namespace

void truncate_fill(std::span<double> values, DType type) {
  if (is_floating(type) || type == DType::boolean) return;
  for (double& value : values) value = std::trunc(value);
}

void View::reset(const TensorDesc& input) {
  dtype = input.dtype;
  layout = input.layout;
  rank = input.shape.rank();
  for (int axis = 0; axis < rank; ++axis) axes[axis] = {axis, input.shape[axis]};
  normalization.clear();
  fill.clear();
  truncates = false;
}

void View::select(const Region& region) {
  for (int axis = 0; axis < rank; ++axis) {
    axes[axis].start += region.anchor[axis] * axes[axis].step;
    axes[axis].extent = region.extent[axis];
  }
}

void View::reverse(int axis) {
  axes[axis].start += (axes[axis].extent - 1) * axes[axis].step;
  axes[axis].step = -axes[axis].step;
}

void View::permute(const Layout& order) {
  const std::array<ViewAxis, kMaxRank> before = axes;
  unsigned taken = 0;
  for (int axis = 0; axis < order.size(); ++axis) {
    const int source = layout.find(order[axis]);
    if (source < 0) break;
    taken |= 1U << source;
    axes[axis] = before[source];
  }
  if (order.size() != rank || taken != (1U << rank) - 1) {
    fail_argument(R"(expected an output layout that is a permutation of "{}", got "{}")",
                  layout.view(), order.view());
  }
  layout = order;
}

void View::set_fill(std::span<const double> values) {
  fill.assign(values.begin(), values.end());
  truncate_fill(fill, dtype);
}

Shape View::shape() const {
  Shape shape;
  for (int axis = 0; axis < rank; ++axis) shape.push_back(axes[axis].extent);
  return shape;
}

int View::channel_axis() const { return layout.find('C') >= 0 ? layout.find('C') : rank - 1; }

bool View::is_padded(const Shape& input) const {
  return std::any_of(axes.begin(), axes.begin() + rank, [&](const ViewAxis& axis) {
    return clip(axis, input[axis.source]).is_padded();
  });
}

CopyJob View::job(const Tensor& input, std::byte* output) const {
  const auto strides = dense_strides(input.shape, input.dtype);
  const bool is_empty = input.bytes() == 0;
  CopyJob job{input.data, output, input.dtype, dtype, rank, {}, normalization, fill, truncates};
  for (int i = 0; i < rank; ++i) {
    const ViewAxis& axis = axes[i];
    CopyAxis& clipped = job.axes[i] = clip(axis, input.shape[axis.source]);
    if (clipped.begin == clipped.end || is_empty) continue;
    clipped.stride = axis.step * strides[axis.source];
    job.from += (axis.start + clipped.begin * axis.step) * strides[axis.source];
  }
  if (rank > 0) job.axes[channel_axis()].is_channel = true;
  return job;
}

void ViewOperator::plan(const SampleContext& sample) const {
  View& view = sample.state<View>();
  view.reset(sample.input());
  describe(sample, view);
  const Shape shape = view.shape();
  if (view.fill.size() > 1 && view.is_padded(sample.input().shape)) {
    const int64_t channels = shape[view.channel_axis()];
    if (std::ssize(view.fill) != channels) {
      fail_argument("expected one fill value, or one for each of the output's {} channels, got {}",
                    channels, view.fill.size());
    }
  }
  sample.plan_output({view.dtype, shape, view.layout});
}

void ViewOperator::run(const SampleContext& sample) const { run_copy(job_of(sample)); }

void ViewOperator::launch(const BatchContext& batch) const {
  std::vector<CopyJob> jobs;
  jobs.reserve(batch.samples().size());
  for (const SampleContext& sample : batch.samples()) jobs.push_back(job_of(sample));
  launch_copies(jobs, batch.gpu());
}

}  // namespace feedline
