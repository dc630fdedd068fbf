#include "ops/geometry/point_map_operator.h"

#include "core/fail.h"
#include "kernels/points/map_points.h"

namespace feedline {
namespace {

template <class OnJob>
void make_point_jobs(const SampleContext& sample, const OnJob& on_job) {
  const Tensor &input = sample.input(), &output = sample.output();
  if (output.bytes() == 0) return;
  const PointMap& map = sample.state<PointMap>();
  const int64_t matrix_size = map.outputs * (map.inputs + 1),
                parts = std::ssize(map.matrices) / matrix_size;
  const int64_t count = input.shape.volume() / map.inputs / parts;
  for (int64_t part = 0; part < parts; ++part) {
    on_job(PointMapJob{input.data + input.bytes() / parts * part,
                       output.data + output.bytes() / parts * part,
                       &map.matrices[part * matrix_size], count, map.inputs, map.outputs,
                       input.dtype, output.dtype});
  }
}

}  // namespace

void PointMap::add_identity(int64_t input_coordinates, int64_t output_coordinates) {
  for (const int64_t count : {input_coordinates, output_coordinates}) {
    if (count < 1 || count > kMaxCoordinates) {
      fail_argument("expected points of 1 to {} coordinates, got {}", kMaxCoordinates, count);
    }
  }
  inputs = static_cast<int>(input_coordinates);
  outputs = static_cast<int>(output_coordinates);
  matrices.resize(matrices.size() + outputs * (inputs + 1));
  for (int i = 0; i < std::min(inputs, outputs); ++i) at(i, i) = 1;
}

void PointMapOperator::plan(const SampleContext& sample) const {
  PointMap& map = sample.state<PointMap>();
  map.output = {DType::float32, sample.input().shape, sample.input().layout};
  map.matrices.clear();
  describe(sample, map);
  sample.plan_output(map.output);
}

void PointMapOperator::run(const SampleContext& sample) const {
  make_point_jobs(sample, [](const PointMapJob& job) { map_points(job); });
}

void PointMapOperator::launch(const BatchContext& batch) const {
  std::vector<PointMapJob> jobs;
  for (const SampleContext& sample : batch.samples()) {
    make_point_jobs(sample, [&](const PointMapJob& job) { jobs.push_back(job); });
  }
  map_points(jobs, batch.gpu());
}

int64_t coordinate_count(const Shape& points) {
  if (points.rank() == 0)
    fail_argument("expected points with coordinates on the last axis, got a scalar");
  return points[points.rank() - 1];
}

}  // namespace feedline
