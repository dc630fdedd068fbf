#include "kernels/warp/pillow.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/warp/pillow.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::warp::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr int kBytesAtOnce = 4;

// The channels are the lanes. What is written past the pixel is replaced by the next ones.
HWY_INLINE void blend_channels(const uint8_t* top, const uint8_t* low, int channels, double across,
                               double down, uint8_t* out) {
  const hn::CappedTag<double, kBytesAtOnce> doubles;
  const hn::Rebind<int32_t, decltype(doubles)> ints;
  const hn::Rebind<uint8_t, decltype(doubles)> bytes;
  for (size_t c = 0; c < kBytesAtOnce; c += hn::Lanes(doubles)) {
    hn::Vec<decltype(doubles)> lines[2];
    for (int i = 0; i < 2; ++i) {
      const uint8_t* from = (i == 0 ? top : low) + c;
      const auto left = hn::PromoteTo(ints, hn::LoadU(bytes, from));
      const auto rise = hn::Sub(hn::PromoteTo(ints, hn::LoadU(bytes, from + channels)), left);
      lines[i] = hn::Add(hn::PromoteTo(doubles, left),
                         hn::Mul(hn::PromoteTo(doubles, rise), hn::Set(doubles, across)));
    }
    const auto value =
        hn::Add(lines[0], hn::Mul(hn::Sub(lines[1], lines[0]), hn::Set(doubles, down)));
    hn::StoreU(hn::DemoteTo(bytes, hn::DemoteTo(ints, value)), bytes, out + c);
  }
}

void warp_bilinear(const PillowJob& shared) {
  const PillowJob job = shared;
  const Matrix2D& m = job.matrix;
  const int channels = job.channels, spill = (kBytesAtOnce - 1) / channels;
  const int64_t stride = int64_t{job.input_size.width} * channels;
  const double end_x = job.input_size.width - 1 - spill, end_y = job.input_size.height - 1;
  for (int y = 0; y < job.size.height; ++y) {
    uint8_t* out = job.output + int64_t{y} * job.size.width * channels;
    const double row_x = m[1] * (y + 0.5), row_y = m[4] * (y + 0.5);
    double centre = 0.5;
    for (int x = 0; x < job.size.width; ++x, ++centre, out += channels) {
      const double from_x = m[0] * centre + row_x + m[2] - 0.5;
      const double from_y = m[3] * centre + row_y + m[5] - 0.5;
      if (from_x >= 0 && from_x < end_x && from_y >= 0 && from_y < end_y &&
          x + spill < job.size.width) {
        const auto column = static_cast<int64_t>(from_x), row = static_cast<int64_t>(from_y);
        const uint8_t* top = job.input + row * stride + column * channels;
        blend_channels(top, top + stride, channels, from_x - column, from_y - row, out);
      } else {
        warp_pixel<0>(shared, x, y);
      }
    }
  }
}

}  // namespace
}  // namespace feedline::warp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::warp {
namespace {

HWY_EXPORT(warp_bilinear);

template <int kChannels>
void warp_image(const PillowJob& shared) {
  const PillowJob job = shared;  // Or each byte that is stored could have changed it.
  for (int y = 0; y < job.size.height; ++y) {
    for (int x = 0; x < job.size.width; ++x) warp_pixel<kChannels>(job, x, y);
  }
}

}  // namespace

void run(const PillowJob& job) {
  if (job.method == PillowJob::bilinear && job.channels <= 4) {
    return HWY_DYNAMIC_DISPATCH(warp_bilinear)(job);
  }
  job.channels == 3 ? warp_image<3>(job) : warp_image<0>(job);
}

}  // namespace feedline::warp
#endif
