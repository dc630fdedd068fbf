#include "codecs/jpeg/cpu/rows.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/rows.cpp"
#include <hwy/foreach_target.h>

#include "codecs/jpeg/cpu/registers-inl.h"
#include "codecs/jpeg/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

#if FEEDLINE_JPEG_VECTORS

constexpr hn::Rebind<uint8_t, hn::ScalableTag<int16_t>> kHalfBytes;

HWY_INLINE V16 widen(const uint8_t* samples) {
  return hn::PromoteTo(d16, hn::LoadU(kHalfBytes, samples));
}

HWY_INLINE V16 thrice(V16 v) { return v + v + v; }

// `column(i)` gives the samples from i on.
template <int kFirstBias, int kSecondBias, int kShift, class Column>
HWY_INLINE void double_across(Column column, int count, uint8_t* out) {
  for (int i = 0; i < count; i += hn::Lanes(d16)) {
    const V16 centre = thrice(column(i));
    const V16 first = hn::ShiftRight<kShift>(centre + column(i - 1) + hn::Set(d16, kFirstBias));
    const V16 second = hn::ShiftRight<kShift>(centre + column(i + 1) + hn::Set(d16, kSecondBias));
    hn::StoreU(hn::BitCast(d8, hn::Or(first, hn::ShiftLeft<8>(second))), d8, out + 2 * i);
  }
}

void upsample(Upsampling kind, const uint8_t* nearest, const uint8_t* neighbour, int parity,
              int count, uint8_t* out) {
  const auto blended = [=](int i)
                           HWY_ATTR { return thrice(widen(nearest + i)) + widen(neighbour + i); };
  if (kind == Upsampling::both) return double_across<8, 7, 4>(blended, count, out);
  if (kind == Upsampling::across) {
    return double_across<1, 2, 2>([=](int i) HWY_ATTR { return widen(nearest + i); }, count, out);
  }
  for (int i = 0; i < count; i += hn::Lanes(d16)) {
    const V16 samples = hn::ShiftRight<2>(blended(i) + hn::Set(d16, 1 + parity));
    hn::StoreU(hn::DemoteTo(kHalfBytes, samples), kHalfBytes, out + i);
  }
}

struct Colors {
  V16 red, green, blue;
};

// The factors are those of `ycbcr_to_rgb`, halved, less the whole multiples that are added apart.
// Red's is odd, and this rounding of its half gives the same result for every byte.
HWY_INLINE Colors convert(V8 y_words, V8 cb_words, V8 cr_words) {
  const V16 y = hn::BitCast(d16, y_words);
  const V16 u = hn::BitCast(d16, cb_words) - hn::Set(d16, 128);
  const V16 v = hn::BitCast(d16, cr_words) - hn::Set(d16, 128);
  const auto green = [](V16 pairs) HWY_ATTR {
    return hn::ShiftRight<15>(dot(pairs, -11277, -23401) + hn::Set(d32, 1 << 14));
  };
  return {y + v + hn::MulFixedPoint15(v, hn::Set(d16, 13173)),
          y + hn::ReorderDemote2To(d16, green(hn::InterleaveLower(d16, u, v)),
                                   green(hn::InterleaveUpper(d16, u, v))),
          y + u + u + hn::MulFixedPoint15(u, hn::Set(d16, -7471))};
}

// `write(x, out)` makes one vector of pixels. Nothing is written beyond the row.
template <class Write>
HWY_INLINE void write_row(int count, uint8_t* rgb, Write write) {
  constexpr int kStep = hn::MaxLanes(d8);
  if (count < kStep) {
    uint8_t whole[3 * kStep];
    write(0, whole);
    std::memcpy(rgb, whole, 3 * count);
    return;
  }
  for (int x = 0; x < count; x += kStep) {
    const int start = HWY_MIN(x, count - kStep);
    write(start, rgb + 3 * start);
  }
}

void convert_ycbcr(const uint8_t* y, const uint8_t* cb, const uint8_t* cr, int count,
                   uint8_t* rgb) {
  write_row(count, rgb, [=](int x, uint8_t* out) FEEDLINE_INLINED {
    const auto low = [x](const uint8_t* row) HWY_ATTR {
      return hn::InterleaveLower(d8, hn::LoadU(d8, row + x), hn::Zero(d8));
    };
    const auto high = [x](const uint8_t* row) HWY_ATTR {
      return hn::InterleaveUpper(d8, hn::LoadU(d8, row + x), hn::Zero(d8));
    };
    const Colors a = convert(low(y), low(cb), low(cr));
    const Colors b = convert(high(y), high(cb), high(cr));
    hn::StoreInterleaved3(pack_bytes(a.red, b.red), pack_bytes(a.green, b.green),
                          pack_bytes(a.blue, b.blue), d8, out);
  });
}

void convert_gray(const uint8_t* y, int count, uint8_t* rgb) {
  write_row(count, rgb, [=](int x, uint8_t* out) HWY_ATTR {
    const V8 gray = hn::LoadU(d8, y + x);
    hn::StoreInterleaved3(gray, gray, gray, d8, out);
  });
}

#else
// Never called: see `has_vector_kernels`.
void upsample(Upsampling, const uint8_t*, const uint8_t*, int, int, uint8_t*) {}
void convert_ycbcr(const uint8_t*, const uint8_t*, const uint8_t*, int, uint8_t*) {}
void convert_gray(const uint8_t*, int, uint8_t*) {}
#endif

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(upsample);
HWY_EXPORT(convert_ycbcr);
HWY_EXPORT(convert_gray);

void upsample_row(Upsampling kind, const uint8_t* nearest, const uint8_t* neighbour, int parity,
                  int count, uint8_t* out) {
  HWY_DYNAMIC_DISPATCH(upsample)(kind, nearest, neighbour, parity, count, out);
}

void ycbcr_row_to_rgb(const uint8_t* y, const uint8_t* cb, const uint8_t* cr, int count,
                      uint8_t* rgb) {
  HWY_DYNAMIC_DISPATCH(convert_ycbcr)(y, cb, cr, count, rgb);
}

void gray_row_to_rgb(const uint8_t* y, int count, uint8_t* rgb) {
  HWY_DYNAMIC_DISPATCH(convert_gray)(y, count, rgb);
}

}  // namespace feedline::jpeg::cpu
#endif
