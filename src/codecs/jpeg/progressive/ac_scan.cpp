#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "codecs/jpeg/progressive/scans.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/progressive/ac_scan.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#ifndef FEEDLINE_JPEG_AC_SCAN_TABLES
#define FEEDLINE_JPEG_AC_SCAN_TABLES
namespace feedline::jpeg::progressive {
namespace {

// These two tables do the work of PDEP, which NEON lacks and AMD's CPUs before Zen 3 emulate.

// The positions of a byte's set bits, one in each byte from the lowest.
constexpr auto kSetBits = [] {
  std::array<uint64_t, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 7; bit >= 0; --bit) {
      if ((byte >> bit & 1) != 0) table[byte] = table[byte] << 8 | bit;
    }
  }
  return table;
}();
static_assert(std::endian::native == std::endian::little);

// For the n-th set bit of a byte, the n-th highest bit of another.
alignas(16) constexpr auto kRankBits = [] {
  std::array<std::array<int16_t, 8>, 256> table{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, rank = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][bit] = 0x80 >> rank++;
    }
  }
  return table;
}();

}  // namespace
}  // namespace feedline::jpeg::progressive
#endif

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::progressive::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// `positions` needs room for 64.
HWY_INLINE void list_set_bits(uint64_t mask, uint8_t* positions) {
#pragma GCC unroll 8
  for (uint64_t group = 0; group < 8; ++group, mask >>= 8) {
    const uint64_t eight = kSetBits[mask & 255] + group * 0x0808080808080808;
    std::memcpy(positions, &eight, sizeof(eight));
    positions += hwy::PopCount(mask & 255);
  }
}

// `corrections` has a bit for each coefficient of `mask`, the last one lowest. A set bit moves its
// coefficient away from zero by `scale`.
HWY_INLINE void correct(Values& values, uint64_t mask, uint64_t corrections, int16_t scale) {
  if (corrections == 0) return;
  const hn::CappedTag<int16_t, 8> d;
  corrections <<= 64 - hwy::PopCount(mask);
#pragma GCC unroll 8
  for (int group = 0; group < 8; ++group, mask >>= 8) {
    const auto bits = hn::Set(d, static_cast<int16_t>(corrections >> 56));
    for (size_t i = 0; i < 8; i += hn::Lanes(d)) {
      int16_t* at = values.at + 8 * group + i;
      const auto old = hn::Load(d, at);
      const auto sign = hn::ShiftRight<15>(old);
      const auto stays = hn::Eq(hn::And(bits, hn::Load(d, &kRankBits[mask & 255][i])), hn::Zero(d));
      const auto change = hn::IfThenZeroElse(stays, hn::Set(d, scale));
      hn::Store(hn::Add(old, hn::Sub(hn::Xor(change, sign), sign)), d, at);
    }
    corrections <<= hwy::PopCount(mask & 255);
  }
}

// With `kKeep` false, its functions update only masks, and do not touch `values`.
class BandReader {
 public:
  HWY_INLINE BandReader(std::span<const uint8_t> bytes, const Scan& scan, const StepTable& table)
      : reader_(bytes),
        table_(table),
        first_(scan.first),
        last_(scan.last),
        band_(~uint64_t{0} << scan.first & ~uint64_t{0} >> (63 - scan.last)),
        scale_(static_cast<int16_t>(1 << scan.bit)) {}

  template <bool kRefine, bool kKeep>
  HWY_INLINE bool read(uint64_t* masks, size_t count, Values* values) {
    for (size_t i = 0; i < count; ++i) {
      if (!kRefine && ended_blocks_ > 0) {
        const size_t skipped = std::min(ended_blocks_, count - i);
        ended_blocks_ -= skipped;
        i += skipped;
        if (i == count) break;
      }
      Values* block = kKeep ? values + i : nullptr;
      const bool sound = kRefine ? refine<kKeep>(masks[i], block) : start<kKeep>(masks[i], block);
      if (!sound || reader_.is_far_beyond_end()) return false;
    }
    return true;
  }

  HWY_INLINE bool is_beyond_end() const { return reader_.is_beyond_end(); }

 private:
  // A step of a refinement has at most a code and a sign.
  static constexpr size_t kBitsAfterStep =
      BitReader::kSpareBits - cpu::HuffmanCode::kMaxCodeBits - 1;

  template <bool kKeep>
  HWY_INLINE bool start(uint64_t& block_mask, Values* values) {
    uint64_t mask = block_mask;
    for (size_t k = first_; k <= last_; ++k) {
      const Step step = reader_.peek(table_);
      const int16_t value = reader_.take_value(step);
      k += step.run;
      if (k > last_) {
        if (step.run != Step::kEndOfBand) return false;
        ended_blocks_ = value - 1;
        break;
      }
      mask |= uint64_t{value != 0} << k;
      if constexpr (kKeep) values->at[k] = static_cast<int16_t>(value * scale_);
    }
    block_mask = mask;
    return true;
  }

  // Runs count only zeros, and each nonzero coefficient that they pass has a correction bit.
  template <bool kKeep>
  HWY_INLINE bool refine(uint64_t& block_mask, Values* values) {
    const uint64_t known = block_mask & band_;
    uint64_t corrections = 0;
    uint64_t left = known;
    if (ended_blocks_ > 0) {
      --ended_blocks_;
    } else {
      uint8_t zeros[cpu::kBlockSize];
      list_set_bits(known ^ band_, zeros);
      const size_t zero_count = hwy::PopCount(known ^ band_);
      uint64_t mask = block_mask;
      left = 0;
      for (size_t k = first_, zero = 0; k <= last_; ++k, ++zero) {
        const Step step = reader_.peek(table_);
        const int16_t value = reader_.take_value(step);
        zero += step.run;
        if (zero >= zero_count) {
          if (step.run != Step::kEndOfBand) return false;
          ended_blocks_ = value - 1;
          left = known >> k;
          break;
        }
        const size_t passed = zeros[zero] - (k + step.run);
        k = zeros[zero];
        append_bits(corrections, passed);
        mask |= static_cast<uint64_t>(value & 1) << k;
        if constexpr (kKeep) values->at[k] = static_cast<int16_t>(value * scale_);
      }
      block_mask = mask;
    }
    reader_.refill();
    append_bits(corrections, hwy::PopCount(left));
    if constexpr (kKeep) correct(*values, known, corrections, scale_);
    return true;
  }

  HWY_INLINE void append_bits(uint64_t& bits, size_t count) {
    for (; HWY_UNLIKELY(count > kBitsAfterStep); count -= kBitsAfterStep) {
      bits = bits << kBitsAfterStep | reader_.take(kBitsAfterStep);
      reader_.refill();
    }
    bits = bits << count | reader_.take(count);
  }

  BitReader reader_;
  const StepTable& table_;
  size_t first_;
  size_t last_;
  uint64_t band_;
  int16_t scale_;
  size_t ended_blocks_ = 0;  // The coming blocks that have no new coefficient.
};

template <bool kRefine>
HWY_NOINLINE bool read_rows(std::span<const uint8_t> bytes, const Scan& scan,
                            const StepTable& table, const Coefficients& component) {
  const Window window = component.window;
  const int end_row = std::min(window.y + window.height, component.down);
  const size_t width = std::min(window.width, component.across - window.x);
  BandReader reader(bytes, scan, table);
  uint64_t* next = component.masks;
  for (int row = window.y; row < end_row; ++row) {
    uint64_t* kept = component.masks + static_cast<size_t>(row) * component.across + window.x;
    if (!reader.read<kRefine, false>(next, kept - next, nullptr) ||
        !reader.read<kRefine, true>(kept, width, component.block(row, window.x))) {
      return false;
    }
    next = kept + width;
  }
  return !reader.is_beyond_end();
}

bool read_band(std::span<const uint8_t> bytes, const Scan& scan, const StepTable& table,
               const Coefficients& component) {
  return scan.previous_bit == 0 ? read_rows<false>(bytes, scan, table, component)
                                : read_rows<true>(bytes, scan, table, component);
}

}  // namespace feedline::jpeg::progressive::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::progressive {

HWY_EXPORT(read_band);

bool read_ac_scan(std::span<const uint8_t> bytes, const Scan& scan, const StepTable& table,
                  const Coefficients& component) {
  return HWY_DYNAMIC_DISPATCH(read_band)(bytes, scan, table, component);
}

}  // namespace feedline::jpeg::progressive
#endif
