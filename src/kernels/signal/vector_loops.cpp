#include "kernels/signal/vector_loops.h"

#include <algorithm>

#include "kernels/signal/preemphasis.h"
#include "kernels/signal/workspace.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/signal/vector_loops.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::dsp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Several sums at once hide the time that an addition takes.
constexpr int kSums = 4;
constexpr hn::CappedTag<float, 8> kFloats;
constexpr int64_t kLanes = hn::MaxLanes(kFloats);
constexpr int64_t kBlock = kSums * kLanes;
using Vector = hn::Vec<hn::CappedTag<float, 8>>;

void emphasize(const float* from, int64_t count, float share, float* to) {
  for (int64_t i = 1; i < count; ++i) to[i] = from[i] - share * from[i - 1];
}

[[gnu::flatten]] void to_decibels(const DecibelJob& shared) {
  const DecibelJob job = shared;
  float reference = job.reference;
  if (reference == 0) {
    int peak = 0;
    for (int64_t i = 0; i < job.count; ++i) peak = std::max(peak, peak_rank(job.from[i]));
    reference = reference_of_peak(peak);
  }
  for (int64_t i = 0; i < job.count; ++i) job.to[i] = job.scale(job.from[i], reference);
}

// `kBlock` neighbours in each line.
void project_block(const ProjectionJob& job, const float* from, float* to, int64_t stride) {
  for (const Band& band : job.bands) {
    Vector sums[kSums];
    for (Vector& sum : sums) sum = hn::Zero(kFloats);
    const float* line = from + band.first * stride;
    for (const float weight : job.weights.subspan(band.start, band.count)) {
      for (int i = 0; i < kSums; ++i) {
        sums[i] += hn::Set(kFloats, weight) * hn::LoadU(kFloats, line + i * kLanes);
      }
      line += stride;
    }
    for (int i = 0; i < kSums; ++i) hn::StoreU(sums[i], kFloats, to + i * kLanes);
    to += stride;
  }
}

// Lines that are too short for a block are gathered into one.
void project_gathered(const ProjectionJob& job) {
  const int64_t rows = std::ssize(job.bands), vectors = job.count / rows;
  const Workspace space((job.columns + rows) * kBlock);
  float* in = space.floats();
  float* out = in + job.columns * kBlock;
  std::fill(in, out, 0.F);
  for (int64_t first = 0; first < vectors; first += kBlock) {
    const int64_t lanes = std::min(kBlock, vectors - first);
    const auto start_of = [&](int64_t lane, int64_t extent) {
      return (first + lane) / job.inner * extent * job.inner + (first + lane) % job.inner;
    };
    for (int64_t lane = 0; lane < lanes; ++lane) {
      const float* from = job.from + start_of(lane, job.columns);
      for (int64_t k = 0; k < job.columns; ++k) in[k * kBlock + lane] = from[k * job.inner];
    }
    project_block(job, in, out, kBlock);
    for (int64_t lane = 0; lane < lanes; ++lane) {
      float* to = job.to + start_of(lane, rows);
      for (int64_t k = 0; k < rows; ++k) to[k * job.inner] = out[k * kBlock + lane];
    }
  }
}

void project(const ProjectionJob& job) {
  if (job.inner < kBlock) return project_gathered(job);
  const int64_t plane = std::ssize(job.bands) * job.inner;
  for (int64_t outer = 0; outer < job.count / plane; ++outer) {
    for (int64_t next = 0; next < job.inner; next += kBlock) {
      const int64_t x = std::min(next, job.inner - kBlock);
      project_block(job, job.from + outer * job.columns * job.inner + x, job.to + outer * plane + x,
                    job.inner);
    }
  }
}

HWY_INLINE void add_products(const ResampleJob::Taps& at, int taps, const float* padded,
                             float* sums) {
  constexpr int kParts = kSincSums / kLanes;
  const Vector blend = hn::Set(kFloats, at.blend);
  const float *in = padded + at.first, *steps = at.weights + taps;
  for (int i = 0; i < kParts; ++i) {
    Vector sum = hn::Zero(kFloats);
    for (int64_t k = i * kLanes; k < taps; k += kSincSums) {
      const Vector weight =
          hn::LoadU(kFloats, at.weights + k) + blend * hn::LoadU(kFloats, steps + k);
      sum += weight * hn::LoadU(kFloats, in + k);
    }
    hn::StoreU(sum, kFloats, sums + i * kLanes);
  }
}

// Three short loops overlap their iterations far better than one long one.
[[gnu::flatten]] void resample(const ResampleJob& shared, const float* padded, float* to) {
  constexpr int64_t kTimes = 64;
  const ResampleJob job = shared;
  for (int64_t first = 0; first < job.to_length; first += kTimes) {
    const int64_t count = std::min(kTimes, job.to_length - first);
    ResampleJob::Taps taps[kTimes];
    alignas(64) float sums[kTimes][kSincSums];
    for (int64_t i = 0; i < count; ++i) taps[i] = job.taps_at(first + i);
    for (int64_t i = 0; i < count; ++i) add_products(taps[i], job.taps, padded, sums[i]);
    for (int64_t i = 0; i < count; ++i) to[first + i] = total_of(sums[i]);
  }
}

VectorLoops target_loops() { return {emphasize, to_decibels, project, resample}; }

}  // namespace
}  // namespace feedline::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::dsp {

HWY_EXPORT(target_loops);

VectorLoops vector_loops() { return HWY_DYNAMIC_DISPATCH(target_loops)(); }

void run_job(const PreemphasisJob& job) {
  const int64_t singly = job.is_float() ? std::min<int64_t>(job.count, 1) : job.count;
  for (int64_t i = 0; i < singly; ++i) job.compute(i);
  if (!job.is_float()) return;
  vector_loops().emphasize(reinterpret_cast<const float*>(job.from), job.count, job.share,
                           reinterpret_cast<float*>(job.to));
}

void run_job(const DecibelJob& job) { vector_loops().to_decibels(job); }

void run_job(const ProjectionJob& job) {
  if (job.count > 0) vector_loops().project(job);
}

}  // namespace feedline::dsp
#endif
