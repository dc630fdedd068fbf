#include "codecs/jpeg/cpu/idct.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/idct.cpp"
#include <hwy/foreach_target.h>

#include "codecs/jpeg/cpu/registers-inl.h"
#include "codecs/jpeg/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

bool is_vector_target() { return FEEDLINE_JPEG_VECTORS; }

#if FEEDLINE_JPEG_VECTORS

constexpr int kBlocksInVector = hn::MaxLanes(d16) / 8;
static_assert(kIdctGroup % kBlocksInVector == 0);

// Eight coefficients of each block.
template <class D>
HWY_INLINE hn::Vec<D> gather(D d, const Block* blocks, int offset) {
  if constexpr (hn::MaxLanes(D()) == 8) {
    return hn::Load(d, blocks->coefficients + offset);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, gather(half, blocks + hn::MaxLanes(half) / 8, offset),
                       gather(half, blocks, offset));
  }
}

// `idct_pass` on four columns or rows of each block.
template <int kBias, int kShift>
HWY_INLINE void transform(V16 in04, V16 in26, V16 in13, V16 in57, V32 (&out)[8]) {
  const V32 bias = hn::Set(d32, kBias);
  const V32 sum = dot(in04, 8192, 8192) + bias;
  const V32 difference = dot(in04, 8192, -8192) + bias;
  const V32 outer = dot(in26, 10703, 4433);
  const V32 inner = dot(in26, 4433, -10704);
  const auto butterfly = [&](int i, V32 even, V32 odd) HWY_ATTR {
    out[i] = hn::ShiftRight<kShift>(even + odd);
    out[7 - i] = hn::ShiftRight<kShift>(even - odd);
  };
  butterfly(0, sum + outer, dot(in13, 11363, 9633) + dot(in57, 6437, 2260));
  butterfly(1, difference + inner, dot(in13, 9633, -2259) + dot(in57, -11362, -6436));
  butterfly(2, difference - inner, dot(in13, 6437, -11362) + dot(in57, 2261, 9633));
  butterfly(3, sum - outer, dot(in13, 2260, -6436) + dot(in57, 9633, -11363));
}

// Turns four rows of four pairs into four pairs of four rows.
HWY_INLINE void transpose_pairs(V16* v) {
  const hn::ScalableTag<int64_t> d64;
  const auto pairs = [&](int i) HWY_ATTR { return hn::BitCast(d32, v[i]); };
  const auto low01 = hn::BitCast(d64, hn::InterleaveLower(d32, pairs(0), pairs(1)));
  const auto low23 = hn::BitCast(d64, hn::InterleaveLower(d32, pairs(2), pairs(3)));
  const auto high01 = hn::BitCast(d64, hn::InterleaveUpper(d32, pairs(0), pairs(1)));
  const auto high23 = hn::BitCast(d64, hn::InterleaveUpper(d32, pairs(2), pairs(3)));
  v[0] = hn::BitCast(d16, hn::InterleaveLower(d64, low01, low23));
  v[1] = hn::BitCast(d16, hn::InterleaveUpper(d64, low01, low23));
  v[2] = hn::BitCast(d16, hn::InterleaveLower(d64, high01, high23));
  v[3] = hn::BitCast(d16, hn::InterleaveUpper(d64, high01, high23));
}

// Four columns of four samples, as four rows of four bytes.
HWY_INLINE V32 to_rows(const V32* columns) {
  alignas(16) static constexpr uint8_t kTranspose[16] = {0, 4, 8,  12, 1, 5, 9,  13,
                                                         2, 6, 10, 14, 3, 7, 11, 15};
  const V8 bytes = pack_bytes(hn::ReorderDemote2To(d16, columns[0], columns[1]),
                              hn::ReorderDemote2To(d16, columns[2], columns[3]));
  return hn::BitCast(d32, hn::TableLookupBytes(bytes, hn::LoadDup128(d8, kTranspose)));
}

HWY_INLINE void store_four_rows(const V32 (&columns)[8], uint8_t* samples, size_t stride) {
  const hn::ScalableTag<uint64_t> d64;
  const hn::Half<hn::ScalableTag<uint8_t>> half;
  const V32 left = to_rows(columns);
  const V32 right = to_rows(columns + 4);
  const auto rows01 = hn::BitCast(d64, hn::InterleaveLower(d32, left, right));
  const auto rows23 = hn::BitCast(d64, hn::InterleaveUpper(d32, left, right));
  const V8 rows02 = hn::BitCast(d8, hn::ConcatEven(d64, rows23, rows01));
  const V8 rows13 = hn::BitCast(d8, hn::ConcatOdd(d64, rows23, rows01));
  hn::StoreU(hn::LowerHalf(half, rows02), half, samples);
  hn::StoreU(hn::LowerHalf(half, rows13), half, samples + stride);
  hn::StoreU(hn::UpperHalf(half, rows02), half, samples + 2 * stride);
  hn::StoreU(hn::UpperHalf(half, rows13), half, samples + 3 * stride);
}

bool transform_blocks(Block* blocks, int count, const int16_t* quantization, uint8_t* samples,
                      size_t stride) {
  // The first pass keeps lengths, up to a factor, so results of 15 bits also bound its inputs.
  const V16 range = hn::Set(d16, 1 << 14);
  V16 out_of_range = hn::Zero(d16);
  for (; count > 0; count -= kBlocksInVector) {
    const auto input = [&](int i) HWY_ATTR {
      return gather(d16, blocks, 8 * i) * hn::LoadDup128(d16, quantization + 8 * i);
    };
    V32 left[8], right[8];
    transform<kColumnBias, kColumnShift>(input(0), input(2), input(4), input(6), left);
    transform<kColumnBias, kColumnShift>(input(1), input(3), input(5), input(7), right);
    V16 rows[8];
    unrolled<8>([&](int y) FEEDLINE_INLINED {
      rows[y] = hn::ReorderDemote2To(d16, left[y], right[y]);
      out_of_range = hn::Or(out_of_range, rows[y] + range);
    });
    for (int i = 0; i < kBlocksInVector; ++i, ++blocks) {
      const hn::CappedTag<int16_t, alignof(Block) / sizeof(int16_t)> d;
      for (size_t k = 0; k < kBlockSize; k += hn::Lanes(d)) {
        hn::Store(hn::Zero(d), d, blocks->coefficients + k);
      }
    }
    unrolled<2>([&](int half) FEEDLINE_INLINED {
      V16* pairs = rows + 4 * half;
      transpose_pairs(pairs);
      V32 columns[8];
      transform<kRowBias, kRowShift>(pairs[0], pairs[1], pairs[2], pairs[3], columns);
      store_four_rows(columns, samples + 4 * half * stride, stride);
    });
    samples += 8 * kBlocksInVector;
  }
  return hn::AllFalse(d16, hn::Lt(out_of_range, hn::Zero(d16)));
}

#else
bool transform_blocks(Block*, int, const int16_t*, uint8_t*, size_t) { return false; }
#endif

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(is_vector_target);
HWY_EXPORT(transform_blocks);

bool has_vector_kernels() { return HWY_DYNAMIC_DISPATCH(is_vector_target)(); }

void load_quantization(std::span<const uint8_t> file, const Component& component,
                       int16_t* quantization) {
  const uint8_t* values = &file[component.quantization];
  for (int k = 0; k < kBlockSize; ++k) {
    quantization[idct_position(k)] =
        component.wide_quantization ? values[2 * k] << 8 | values[2 * k + 1] : values[k];
  }
}

bool inverse_dct(Block* blocks, int count, const int16_t* quantization, uint8_t* samples,
                 size_t stride) {
  return HWY_DYNAMIC_DISPATCH(transform_blocks)(blocks, count, quantization, samples, stride);
}

}  // namespace feedline::jpeg::cpu
#endif
