#include "kernels/filter/debayer.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/filter/debayer.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::filter::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kChunk = 64;

// The compiler vectorizes this.
template <class T, Demosaic kHow>
HWY_FLATTEN void demosaic_chunk(const DebayerJob& job, int y, int x) {
  const int64_t width = job.width;
  const T* first = reinterpret_cast<const T*>(job.from) + y * width + x;
  const auto green_parity = static_cast<uint8_t>(y ^ x ^ job.red_y ^ job.red_x);
  const bool is_red_row = (y & 1) == job.red_y;
  HWY_ALIGN T planes[3 * kChunk];
  for (uint8_t i = 0; i < kChunk; ++i) {
    const auto at = [&](int row, int column) -> int { return first[row * width + column + i]; };
    write_site(kHow, demosaic(kHow, at, ((i ^ green_parity) & 1) != 0), is_red_row, planes + i,
               kChunk);
  }
  T* out = reinterpret_cast<T*>(job.to) + (y * width + x) * job.channels();
  if constexpr (kHow == Demosaic::gray) {
    std::copy_n(planes, kChunk, out);
  } else {
    const hn::ScalableTag<T> tag;
    for (size_t i = 0; i < kChunk; i += hn::Lanes(tag)) {
      hn::StoreInterleaved3(hn::Load(tag, planes + i), hn::Load(tag, planes + kChunk + i),
                            hn::Load(tag, planes + 2 * kChunk + i), tag, out + 3 * i);
    }
  }
}

using ChunkKernel = void (*)(const DebayerJob&, int y, int x);

template <Demosaic kHow>
ChunkKernel kernel_of_width(bool is_wide) {
  return is_wide ? demosaic_chunk<uint16_t, kHow> : demosaic_chunk<uint8_t, kHow>;
}

// Null for the methods that read more than 3x3 sensors.
ChunkKernel chunk_kernel(const DebayerJob& job) {
  if (job.how == Demosaic::bilinear) return kernel_of_width<Demosaic::bilinear>(job.is_wide);
  if (job.how == Demosaic::edge_aware) return kernel_of_width<Demosaic::edge_aware>(job.is_wide);
  return job.how == Demosaic::gray ? kernel_of_width<Demosaic::gray>(job.is_wide) : nullptr;
}

}  // namespace
}  // namespace feedline::filter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::filter {

HWY_EXPORT(chunk_kernel);

void run_debayer(const DebayerJob& job) {
  constexpr int kChunk = HWY_NAMESPACE::kChunk;
  const auto kernel = HWY_DYNAMIC_DISPATCH(chunk_kernel)(job);
  if (kernel == nullptr || job.width < kChunk + 2 || job.height < 4) {
    for (int y = 0; y < job.height; ++y) {
      for (int x = 0; x < job.width; ++x) job(y, x);
    }
    return;
  }
  const int64_t pixel = int64_t{job.channels()} * (job.is_wide ? 2 : 1);
  const int64_t row = job.width * pixel;
  for (int y = 1; y < job.height - 1; ++y) {
    for (int x = 1; x < job.width - 1; x += kChunk) {
      kernel(job, y, std::min(x, job.width - 1 - kChunk));
    }
    std::byte* start = job.to + y * row;
    std::copy_n(start + pixel, pixel, start);
    std::copy_n(start + row - 2 * pixel, pixel, start + row - pixel);
  }
  std::copy_n(job.to + row, row, job.to);
  std::copy_n(job.to + (job.height - 2) * row, row, job.to + (job.height - 1) * row);
}

}  // namespace feedline::filter
#endif
