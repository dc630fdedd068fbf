#include "kernels/filter/row_sums.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/filter/row_sums.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::filter::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Four sums at once hide the time that an addition takes.
constexpr int kSums = 4;
constexpr hn::CappedTag<float, kRowStep / kSums> kFloats;
constexpr int64_t kLanes = hn::MaxLanes(kFloats);
using Vector = hn::Vec<hn::CappedTag<float, kRowStep / kSums>>;

HWY_INLINE Vector load(const float* at, int vector) {
  return hn::LoadU(kFloats, at + vector * kLanes);
}

void symmetric(const float* const* centre, WindowView window, int64_t count, float* out) {
  for (int64_t x = 0; x < count; x += kSums * kLanes) {
    Vector sums[kSums];
    for (int i = 0; i < kSums; ++i) {
      sums[i] = hn::Set(kFloats, window.weights[0]) * load(*centre + x, i);
    }
    for (int k = 1; k <= window.radius; ++k) {
      const Vector weight = hn::Set(kFloats, window.weights[k]);
      for (int i = 0; i < kSums; ++i) {
        sums[i] += weight * (load(centre[-k] + x, i) + load(centre[k] + x, i));
      }
    }
    for (int i = 0; i < kSums; ++i) hn::StoreU(sums[i], kFloats, out + x + i * kLanes);
  }
}

void general(const float* const* rows, const float* weights, int64_t taps, int64_t count,
             float* out) {
  for (int64_t x = 0; x < count; x += kSums * kLanes) {
    Vector sums[kSums];
    for (Vector& sum : sums) sum = hn::Zero(kFloats);
    for (int64_t k = 0; k < taps; ++k) {
      const Vector weight = hn::Set(kFloats, weights[k]);
      for (int i = 0; i < kSums; ++i) sums[i] += weight * load(rows[k] + x, i);
    }
    for (int i = 0; i < kSums; ++i) hn::StoreU(sums[i], kFloats, out + x + i * kLanes);
  }
}

RowSums target_sums() { return {symmetric, general}; }

}  // namespace
}  // namespace feedline::filter::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::filter {

HWY_EXPORT(target_sums);

RowSums row_sums() { return HWY_DYNAMIC_DISPATCH(target_sums)(); }

}  // namespace feedline::filter
#endif
