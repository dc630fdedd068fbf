#include "kernels/points/map_points.h"

#include <algorithm>

#include "kernels/copy/vector_kernels.h"

namespace feedline {
namespace {

constexpr int kTileCoordinates = 1536;

// Each coordinate gets an array of its own, so that the arithmetic runs along whole vectors.
void map_tile(const PointMapJob& job, const float* from, int64_t count, float* to) {
  alignas(64) float columns[kTileCoordinates], sums[kTileCoordinates];
  const int inputs = job.inputs, outputs = job.outputs;
  for (int j = 0; j < inputs; ++j) {
    for (int64_t point = 0; point < count; ++point)
      columns[j * count + point] = from[point * inputs + j];
  }
  for (int i = 0; i < outputs; ++i) {
    const float* row = job.matrix + i * (inputs + 1);
    std::fill_n(sums, count, 0.0F);
    for (int j = 0; j < inputs; ++j) {
      const float factor = row[j];
      for (int64_t point = 0; point < count; ++point) {
        sums[point] = add_term(sums[point], factor, columns[j * count + point]);
      }
    }
    const float shift = row[inputs];
    for (int64_t point = 0; point < count; ++point) to[point * outputs + i] = sums[point] + shift;
  }
}

}  // namespace

void map_points(const PointMapJob& job) {
  const copy::VectorKernels kernels = copy::vector_kernels();
  const int64_t tile = kTileCoordinates / std::max(job.inputs, job.outputs);
  alignas(64) float values[kTileCoordinates];
  auto* bytes = reinterpret_cast<std::byte*>(values);
  for (int64_t first = 0; first < job.count; first += tile) {
    const int64_t count = std::min(tile, job.count - first);
    std::byte* to = job.to + first * job.outputs * size_of(job.to_type);
    kernels.widen(job.from + first * job.inputs * size_of(job.from_type), job.from_type, nullptr,
                  count * job.inputs, bytes);
    if (job.to_type == DType::float32) {
      map_tile(job, values, count, reinterpret_cast<float*>(to));
    } else {
      map_tile(job, values, count, values);
      kernels.narrow(bytes, job.to_type, count * job.outputs, to);
    }
  }
}

}  // namespace feedline
