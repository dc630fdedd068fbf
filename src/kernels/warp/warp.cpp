#include "kernels/warp/warp.h"

#include "kernels/warp/byte_sampler.h"
#include "kernels/warp/sampler.h"

namespace feedline::warp {
namespace {

void map_run(const CoordinateMap& map, int x, int y, int z, int count, Run& run) {
  // By value, so that the compiler knows that the stores leave the map alone.
  const auto fill_run = [=, &run](const auto held) {
    for (int i = 0; i < count; ++i) {
      const Point point = held(x + i, y, z);
      run.xs[i] = point.x;
      run.ys[i] = point.y;
      run.zs[i] = point.z;
    }
  };
  std::visit(fill_run, map);
}

void sample_run(const Job& shared, const Run& run, int count, int64_t pixel) {
  const Job job = shared;
  with_elements(job.input.type, [&]<class Elements>(Elements) {
    for (int i = 0; i < count; ++i) {
      sample<Elements>(job, {run.xs[i], run.ys[i], run.zs[i]}, pixel + i);
    }
  });
}

}  // namespace

void run(const Job& job) {
  const bool has_vectors = suits_byte_sampler(job);
  Run positions;
  int64_t pixel = 0;
  for (int z = 0; z < job.size.depth; ++z) {
    for (int y = 0; y < job.size.height; ++y) {
      for (int x = 0; x < job.size.width; x += Run::kLength) {
        const int count = std::min(job.size.width - x, Run::kLength);
        map_run(job.map, x, y, z, count, positions);
        if (has_vectors) {
          sample_bytes(job.input, positions, count, job.output + pixel * job.input.channels);
        } else {
          sample_run(job, positions, count, pixel);
        }
        pixel += count;
      }
    }
  }
}

}  // namespace feedline::warp
