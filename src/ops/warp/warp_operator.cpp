#include "ops/warp/warp_operator.h"

#include "core/convert.h"
#include "core/dispatch.h"

namespace feedline {
namespace {

struct WarpPlan {
  std::optional<Planes> shape;
  warp::Job job;
  std::vector<warp::CoordinateMap> maps;  // For each frame; none if the output is empty.
};

double nearest_value_of(DType type, float value) {
  return dispatch(
      type, [&]<class T>(std::type_identity<T>) { return convert<double>(convert<T>(value)); });
}

}  // namespace

void WarpOperator::plan(const SampleContext& sample) const {
  const DType input_type = sample.input().dtype;
  auto& plan = sample.state<WarpPlan>();
  const Planes& shape = plan.shape.emplace(sample.input());
  const auto [size, type, is_linear, fill] = canvas(sample, shape);
  shape.check_has_source(size, fill.has_value());
  sample.plan_output(shape.resized(size, type));

  plan.job = {.input = {.size = shape.size(),
                        .channels = shape.interleaved_channels(),
                        .type = input_type,
                        .is_volume = shape.is_volume(),
                        .is_linear = is_linear,
                        .has_fill = fill.has_value(),
                        .fill = nearest_value_of(input_type, fill.value_or(0))},
              .size = size,
              .type = type};
  plan.maps.clear();
  if (sample.output().bytes() == 0) return;
  for (int64_t frame = 0; frame < shape.frames(); ++frame) {
    plan.maps.push_back(map(sample, shape, size, frame));
  }
}

template <class Body>
void WarpOperator::for_each_job(const SampleContext& sample, const Body& body) const {
  const auto& plan = sample.state<WarpPlan>();
  if (plan.maps.empty()) return;
  const int64_t planes = plan.shape->count();
  warp::Job job = plan.job;
  for (int64_t plane = 0; plane < planes; ++plane) {
    const int64_t frame = plan.shape->frame_of(plane);
    job.map = plan.maps[frame];
    bind(sample, frame, job);
    job.input.data = sample.input().data + sample.input().bytes() / planes * plane;
    job.output = sample.output().data + sample.output().bytes() / planes * plane;
    body(job);
  }
}

void WarpOperator::run(const SampleContext& sample) const {
  for_each_job(sample, [](const warp::Job& job) { warp::run(job); });
}

void WarpOperator::launch(const BatchContext& batch) const {
  std::vector<warp::Job> jobs;
  jobs.reserve(batch.samples().size());
  for (const SampleContext& sample : batch.samples()) {
    for_each_job(sample, [&](const warp::Job& job) { jobs.push_back(job); });
  }
  warp::run(jobs, batch.gpu());
}

WarpOperator::Canvas ReshapingWarp::canvas(const SampleContext& sample, const Planes& shape) const {
  const std::vector<float> size = size_(sample);
  return {size.empty() ? natural_size(sample, shape) : shape.read_size(size),
          dtype_.value_or(sample.input().dtype), is_linear_warp(interp_),
          fill_.given() ? std::optional(*fill_) : std::nullopt};
}

WarpOperator::Canvas DisplacingWarp::canvas(const SampleContext& sample,
                                            const Planes& shape) const {
  shape.require_images();
  return {shape.size(), sample.input().dtype, mask_(sample) != 0 && is_linear_warp(interp_),
          *fill_};
}

warp::CoordinateMap DisplacingWarp::map(const SampleContext& sample, const Planes&,
                                        const warp::Extents& size, int64_t) const {
  if (mask_(sample) == 0) return warp::AffineMap{{{1, 0, 0, 0}, {0, 1, 0, 0}}};
  return displacement(sample, size);
}

}  // namespace feedline
