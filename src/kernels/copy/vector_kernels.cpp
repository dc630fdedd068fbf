#include "kernels/copy/vector_kernels.h"

#include "kernels/normalize.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/copy/vector_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

#include "kernels/bfloat16-inl.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::copy::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

void shuffle(const std::byte* from, const Shuffle& how, int64_t steps, std::byte* to) {
  for (int64_t step = 0; step < steps; ++step) {
    for (ptrdiff_t i = 0; i < how.to_step; ++i) {
      to[step * how.to_step + i] = from[step * how.from_step + how.order[i]];
    }
  }
}

int64_t widen_vectors(const std::byte*, DType, const NormalizationRun*, int64_t, std::byte*) {
  return 0;
}
int64_t narrow_vectors(const std::byte*, DType, int64_t, std::byte*) { return 0; }

#else

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Ints = hn::RebindToSigned<Floats>;

// Elsewhere Highway's half floats do not round to nearest, and have no infinity.
constexpr bool kHasExactHalves =
    HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON;

void shuffle(const std::byte* from, const Shuffle& how, int64_t steps, std::byte* to) {
  const hn::Full128<uint8_t> bytes;
  const auto order = hn::LoadU(bytes, how.order);
  const auto* in = reinterpret_cast<const uint8_t*>(from);
  auto* out = reinterpret_cast<uint8_t*>(to);
  const ptrdiff_t from_step = how.from_step, to_step = how.to_step;
  for (int64_t step = 0; step < steps; ++step) {
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(bytes, in + step * from_step), order), bytes,
               out + step * to_step);
  }
}

template <class T>
HWY_INLINE hn::Vec<Floats> load_floats(const T* from) {
  const auto values = hn::LoadU(hn::Rebind<T, Floats>(), from);
  if constexpr (std::is_same_v<T, float>) {
    return values;
  } else if constexpr (std::is_integral_v<T>) {
    return hn::ConvertTo(Floats(), hn::PromoteTo(Ints(), values));
  } else {
    return hn::PromoteTo(Floats(), values);
  }
}

template <class T>
int64_t widen_from(const std::byte* from, const NormalizationRun* normalization, int64_t count,
                   std::byte* to) {
  const Floats floats;
  const auto lanes = static_cast<int64_t>(hn::Lanes(floats));
  const auto* in = reinterpret_cast<const T*>(from);
  auto* out = reinterpret_cast<float*>(to);
  int64_t i = 0;
  if (normalization == nullptr) {
    for (; i + lanes <= count; i += lanes) hn::StoreU(load_floats(in + i), floats, out + i);
    return i;
  }
  const NormalizationRun run = *normalization;
  for (; i + lanes <= count; i += lanes) {
    const auto centred = hn::Sub(load_floats(in + i), hn::LoadU(floats, run.mean + i));
    const auto scaled = hn::Mul(centred, hn::LoadU(floats, run.factor + i));
    hn::StoreU(hn::Add(scaled, hn::LoadU(floats, run.shift + i)), floats, out + i);
  }
  return i;
}

template <class T>
int64_t narrow_to(const std::byte* from, int64_t count, std::byte* to) {
  const Floats floats;
  const hn::Rebind<T, Floats> narrow;
  const auto lanes = static_cast<int64_t>(hn::Lanes(floats));
  int64_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    auto values = hn::LoadU(floats, reinterpret_cast<const float*>(from) + i);
    const auto is_number = hn::Eq(values, values);
    if constexpr (std::is_integral_v<T>) {
      values = hn::IfThenElseZero(is_number, values);
      values = hn::Min(hn::Max(values, hn::Set(floats, std::numeric_limits<T>::min())),
                       hn::Set(floats, std::numeric_limits<T>::max()));
      values = hn::Add(values, hn::CopySignToAbs(hn::Set(floats, kBelowHalf<float>), values));
      hn::StoreU(hn::DemoteTo(narrow, hn::ConvertTo(Ints(), values)), narrow,
                 reinterpret_cast<T*>(to) + i);
    } else {
      // `to_half` has just one NaN.
      values = hn::IfThenElse(is_number, values, hn::BitCast(floats, hn::Set(Ints(), 0x7fffffff)));
      hn::StoreU(hn::DemoteTo(narrow, values), narrow, reinterpret_cast<T*>(to) + i);
    }
  }
  return i;
}

int64_t narrow_to_bfloat16(const std::byte* from, int64_t count, std::byte* to) {
  const Floats floats;
  const auto lanes = static_cast<int64_t>(hn::Lanes(floats));
  int64_t i = 0;
  for (; i + lanes <= count; i += lanes) {
    feedline::HWY_NAMESPACE::store_bfloat16(
        floats, hn::LoadU(floats, reinterpret_cast<const float*>(from) + i),
        reinterpret_cast<BFloat16*>(to) + i);
  }
  return i;
}

// These two return how many elements they have done.

int64_t widen_vectors(const std::byte* from, DType type, const NormalizationRun* normalization,
                      int64_t count, std::byte* to) {
  switch (type) {
    case DType::uint8:
      return widen_from<uint8_t>(from, normalization, count, to);
    case DType::int8:
      return widen_from<int8_t>(from, normalization, count, to);
    case DType::uint16:
      return widen_from<uint16_t>(from, normalization, count, to);
    case DType::int16:
      return widen_from<int16_t>(from, normalization, count, to);
    case DType::float16:
      return kHasExactHalves ? widen_from<hwy::float16_t>(from, normalization, count, to) : 0;
    case DType::bfloat16:
      return widen_from<hwy::bfloat16_t>(from, normalization, count, to);
    case DType::float32:
      return widen_from<float>(from, normalization, count, to);
    default:
      return 0;
  }
}

int64_t narrow_vectors(const std::byte* from, DType type, int64_t count, std::byte* to) {
  switch (type) {
    case DType::uint8:
      return narrow_to<uint8_t>(from, count, to);
    case DType::int8:
      return narrow_to<int8_t>(from, count, to);
    case DType::uint16:
      return narrow_to<uint16_t>(from, count, to);
    case DType::int16:
      return narrow_to<int16_t>(from, count, to);
    case DType::float16:
      return kHasExactHalves ? narrow_to<hwy::float16_t>(from, count, to) : 0;
    case DType::bfloat16:
      return narrow_to_bfloat16(from, count, to);
    default:
      return 0;
  }
}

#endif

void widen(const std::byte* from, DType type, const NormalizationRun* normalization, int64_t count,
           std::byte* to) {
  const int64_t done = widen_vectors(from, type, normalization, count, to);
  if (done == count) return;
  widen_each<float>(from + done * size_of(type), type, count - done, to + done * sizeof(float));
  if (normalization == nullptr) return;
  const NormalizationRun run = *normalization;
  for (int64_t i = done; i < count; ++i) {
    std::byte* at = to + i * sizeof(float);
    store(at, normalize(load<float>(at), {run.mean[i], run.factor[i], run.shift[i]}));
  }
}

void narrow(const std::byte* from, DType type, int64_t count, std::byte* to) {
  const int64_t done = narrow_vectors(from, type, count, to);
  if (done == count) return;
  narrow_each<float>(from + done * sizeof(float), type, count - done, to + done * size_of(type));
}

VectorKernels target_kernels() { return {shuffle, widen, narrow}; }

}  // namespace
}  // namespace feedline::copy::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::copy {

HWY_EXPORT(target_kernels);

VectorKernels vector_kernels() { return HWY_DYNAMIC_DISPATCH(target_kernels)(); }

}  // namespace feedline::copy
#endif
