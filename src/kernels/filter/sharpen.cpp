#include "kernels/filter/sharpen.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/filter/sharpen.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::filter::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void sharpen_run(const SharpenJob job, const uint8_t* HWY_RESTRICT from, int count,
                             uint8_t* HWY_RESTRICT to) {
  for (int i = 0; i < count; ++i) to[i] = job.sharpened(from + i);
}

}  // namespace
}  // namespace feedline::filter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::filter {

HWY_EXPORT(sharpen_run);

void run_sharpen(const SharpenJob& job) {
  const int row = job.columns();
  if (job.height < 3 || job.width < 3) {
    std::memcpy(job.to, job.from, static_cast<size_t>(job.height) * row);
    return;
  }
  // All the inner rows are one run, and the rim is put back afterwards.
  const int first = row + job.channels;
  const int end = (job.height - 1) * row - job.channels;
  HWY_DYNAMIC_DISPATCH(sharpen_run)(job, job.from + first, end - first, job.to + first);
  std::memcpy(job.to, job.from, first);
  for (int at = 2 * row - job.channels; at < end; at += row) {
    std::memcpy(job.to + at, job.from + at, 2 * static_cast<size_t>(job.channels));
  }
  std::memcpy(job.to + end, job.from + end, first);
}

}  // namespace feedline::filter
#endif
