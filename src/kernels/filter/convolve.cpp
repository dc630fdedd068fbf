// Convolutions on the CPU, a row at a time, over a ring of the rows that are still needed.
#include "kernels/filter/convolve.h"

#include <algorithm>
#include <memory>

#include "kernels/copy/vector_kernels.h"
#include "kernels/filter/row_sums.h"

namespace feedline::filter {
namespace {

// Rows that start on cache lines, with room for what `RowSums` touches.
class Rows {
 public:
  Rows(int64_t count, int64_t length)
      : lines_((length + kRowStep) / kLine + 1), all_(count * lines_) {}

  float* operator[](int64_t row) { return reinterpret_cast<float*>(&all_[row * lines_]); }

 private:
  static constexpr int kLine = 16;
  struct alignas(kLine * sizeof(float)) Line {
    float values[kLine];
  };

  int64_t lines_;
  std::vector<Line> all_;
};

// Moves rows between a job's types and float.
class RowConverter {
 public:
  RowConverter(const Planes& planes, Border border, float fill)
      : planes_(planes), border_(border), fill_(fill) {}

  // Writes `before` pixels of the border, the row, and `after` more.
  void read(int64_t row, int before, int after, float* out) const {
    const int64_t channels = planes_.channels;
    const int width = planes_.extents.width;
    out += before * channels;
    kernels_.widen(planes_.from + row * width * channels * size_of(planes_.from_type),
                   planes_.from_type, nullptr, width * channels, reinterpret_cast<std::byte*>(out));
    const auto extend = [&](int x) {
      const int source = inside(x, width, border_);
      for (int c = 0; c < channels; ++c) {
        out[x * channels + c] = source < 0 ? fill_ : out[source * channels + c];
      }
    };
    for (int x = -before; x < 0; ++x) extend(x);
    for (int x = width; x < width + after; ++x) extend(x);
  }

  void write(const float* sums, int64_t row, int64_t length) const {
    kernels_.narrow(reinterpret_cast<const std::byte*>(sums), planes_.to_type, length,
                    planes_.to + row * length * size_of(planes_.to_type));
  }

 private:
  copy::VectorKernels kernels_ = copy::vector_kernels();
  Planes planes_;
  Border border_;
  float fill_;
};

void run_pass(const Pass& pass) {
  const int height = pass.planes.extents.height;
  const int64_t channels = pass.planes.channels;
  const int64_t length = pass.planes.extents.width * channels;
  const int reach_x = pass.across.radius, reach_y = pass.down.radius;
  const RowConverter converter(pass.planes, Border::reflect_101, 0);
  const RowSums sums = row_sums();

  const int ring_size = std::min(2 * reach_y + 1, height);
  Rows ring(ring_size, length);
  Rows line(1, length + 2 * channels * reach_x);
  std::vector<const float*> shifted(2 * reach_x + 1), stacked(2 * reach_y + 1);
  for (int k = 0; k <= 2 * reach_x; ++k) shifted[k] = line[0] + k * channels;

  for (int y = 0, next = 0; y < height; ++y) {
    for (; next < height && next - reach_y <= y; ++next) {
      converter.read(next, reach_x, reach_x, line[0]);
      sums.symmetric(&shifted[reach_x], pass.across, length, ring[next % ring_size]);
    }
    for (int k = -reach_y; k <= reach_y; ++k) {
      stacked[reach_y + k] = ring[inside(y + k, height) % ring_size];
    }
    float* const out = line[0];
    sums.symmetric(&stacked[reach_y], pass.down, length, out);
    if (pass.addend != nullptr) {
      for (int64_t x = 0; x < length; ++x) out[x] += pass.addend[y * length + x];
    }
    converter.write(out, y, length);
  }
}

}  // namespace

void run_separable(const SeparableJob& job) {
  const auto scratch = std::make_unique_for_overwrite<float[]>(scratch_floats(job));
  for_each_pass(job, scratch.get(), [](int, const Pass& pass) { run_pass(pass); });
}

void run_dense(const DenseJob& job) {
  float fill = 0;
  if (job.fill != nullptr) {
    copy::vector_kernels().widen(job.fill, job.planes.from_type, nullptr, 1,
                                 reinterpret_cast<std::byte*>(&fill));
  }
  const RowConverter converter(job.planes, job.border, fill);
  const RowSums sums = row_sums();
  const Extents input = job.planes.extents, kernel = job.kernel;
  const int64_t channels = job.planes.channels;
  const int64_t length = job.output.width * channels;
  const int before = job.anchor.width;
  const int after = job.output.width + kernel.width - 1 - before - input.width;
  const int64_t padded = (int64_t{before} + input.width + after) * channels;

  // A ring for each of the kernel's slices. Its rows count from the first that is read.
  Rows rings(int64_t{kernel.depth} * kernel.height, padded);
  Rows out(1, length);
  const auto ring_row = [&](int64_t slice, int y) {
    return rings[slice * kernel.height + y % kernel.height];
  };
  const auto read_rows = [&](int z, int y) {
    const int row = inside(y - job.anchor.height, input.height, job.border);
    for (int k = 0; k < kernel.depth; ++k) {
      const int slice = inside(z + k - job.anchor.depth, input.depth, job.border);
      if (row < 0 || slice < 0) {
        std::fill_n(ring_row(k, y), padded, fill);
      } else {
        converter.read(int64_t{slice} * input.height + row, before, after, ring_row(k, y));
      }
    }
  };

  std::vector<float> weights;
  std::copy_if(job.weights, job.weights + kernel.volume(), std::back_inserter(weights),
               [](float weight) { return weight != 0; });
  std::vector<const float*> taps;
  for (int z = 0; z < job.output.depth; ++z) {
    for (int y = 0; y < kernel.height - 1; ++y) read_rows(z, y);
    for (int y = 0; y < job.output.height; ++y) {
      read_rows(z, y + kernel.height - 1);
      taps.clear();
      const float* weight = job.weights;
      for (int k = 0; k < kernel.depth * kernel.height; ++k) {
        const float* row = ring_row(k / kernel.height, y + k % kernel.height);
        for (int x = 0; x < kernel.width; ++x) {
          if (*weight++ != 0) taps.push_back(row + x * channels);
        }
      }
      sums.general(taps.data(), weights.data(), std::ssize(taps), length, out[0]);
      converter.write(out[0], int64_t{z} * job.output.height + y, length);
    }
  }
}

}  // namespace feedline::filter
