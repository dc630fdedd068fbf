#include "codecs/jpeg/cpu/bit_stream.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/bit_stream.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Copies until the first marker, whose 0xFF it returns, or returns `end`. May write one vector
// beyond `out`.
const uint8_t* copy_until_marker(const uint8_t* in, const uint8_t* end, uint8_t*& cursor) {
  const hn::CappedTag<uint8_t, 64> d;
  const ptrdiff_t step = hn::Lanes(d);
  uint8_t* out = cursor;
  while (in < end) {
    if (end - in > step) {
      const auto bytes = hn::LoadU(d, in);
      hn::StoreU(bytes, d, out);
      const ptrdiff_t found = hn::FindFirstTrue(d, hn::Eq(bytes, hn::Set(d, 0xFF)));
      if (found < 0) {
        in += step;
        out += step;
        continue;
      }
      in += found;
      out += found;
    }
    const bool escaped = *in == 0xFF;
    if (escaped && (in + 1 == end || in[1] != 0)) break;
    *out++ = *in;
    in += escaped ? 2 : 1;
  }
  cursor = out;
  return in;
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(copy_until_marker);

constexpr size_t kPadding = kMaxBlockBits / 8 + 64;

std::span<const uint8_t> Unstuffer::unstuff_until_marker(std::span<const uint8_t> scan) {
  uint8_t* const bytes = bytes_.take(scan.size() + kPadding);
  uint8_t* out = bytes;
  HWY_DYNAMIC_DISPATCH(copy_until_marker)(scan.data(), scan.data() + scan.size(), out);
  std::memset(out, 0, kPadding);
  return {bytes, out};
}

std::optional<BitStream> Unstuffer::unstuff(std::span<const uint8_t> scan, size_t interval_count) {
  constexpr size_t kMaxBytes = size_t{1} << 28;  // Bit positions must fit 32 bits.
  constexpr int kFirstRestart = 0xD0;
  constexpr int kEndOfImage = 0xD9;
  if (scan.size() > kMaxBytes || interval_count > scan.size()) return std::nullopt;

  uint8_t* const bytes = bytes_.take(scan.size() + kPadding);
  uint32_t* const intervals = intervals_.take(interval_count + 1);
  const uint8_t* in = scan.data();
  const uint8_t* const end = in + scan.size();
  uint8_t* out = bytes;
  intervals[0] = 0;
  for (size_t i = 1; i <= interval_count; ++i) {
    in = HWY_DYNAMIC_DISPATCH(copy_until_marker)(in, end, out);
    while (in < end && *in == 0xFF) ++in;
    const int expected = i == interval_count ? kEndOfImage : kFirstRestart + (i - 1) % 8;
    if (in == end || *in != expected) return std::nullopt;
    ++in;
    intervals[i] = 8 * (out - bytes);
  }
  std::memset(out, 0, kPadding);
  return BitStream{bytes, {intervals, interval_count + 1}};
}

}  // namespace feedline::jpeg::cpu
#endif
