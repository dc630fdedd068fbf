// Highway's own conversion to bfloat16 drops the low bits, where `to_bfloat16` rounds.
#if defined(FEEDLINE_KERNELS_BFLOAT16_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FEEDLINE_KERNELS_BFLOAT16_INL_H
#undef FEEDLINE_KERNELS_BFLOAT16_INL_H
#else
#define FEEDLINE_KERNELS_BFLOAT16_INL_H
#endif

#include <hwy/highway.h>

#include "core/half.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::HWY_NAMESPACE {

template <class Floats, class Values>
HWY_INLINE void store_bfloat16(Floats, Values values, BFloat16* to) {
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::RebindToSigned<Floats> ints;
  const hn::Rebind<int16_t, Floats> shorts;
  const auto bits = hn::BitCast(ints, values);
  const auto is_odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(ints, 1));
  const auto rounded = hn::ShiftRight<16>(hn::Add(hn::Add(bits, hn::Set(ints, 0x7fff)), is_odd));
  const auto is_number = hn::RebindMask(ints, hn::Eq(values, values));
  hn::StoreU(hn::DemoteTo(shorts, hn::IfThenElse(is_number, rounded, hn::Set(ints, 0x7fff))),
             shorts, reinterpret_cast<int16_t*>(to));
}

}  // namespace feedline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
