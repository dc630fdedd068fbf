#include "kernels/arithmetic/byte_table.h"

#include <array>

#include "kernels/copy/unit.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arithmetic/byte_table.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::arithmetic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// Each sixteenth of the table is one byte shuffle, which gives zero for an index with its top bit
// set. Lowering the index by 16 each time stops the shuffles after its own sixteenth, and since the
// table holds differences, those up to there add up to the entry. Returns how many it has done.
int64_t shuffle_bytes([[maybe_unused]] const uint8_t* from, [[maybe_unused]] int64_t count,
                      [[maybe_unused]] const uint8_t* table, [[maybe_unused]] uint8_t* to) {
  int64_t done = 0;
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  const hn::ScalableTag<uint8_t> bytes;
  const auto lanes = static_cast<int64_t>(hn::Lanes(bytes));
  alignas(16) uint8_t differences[256];
  for (int i = 0; i < 256; ++i) differences[i] = table[i] ^ (i % 128 < 16 ? 0 : table[i - 16]);
  for (; done + lanes <= count; done += lanes) {
    const auto values = hn::LoadU(bytes, from + done);
    auto index = hn::And(values, hn::Set(bytes, 127));
    auto low = hn::Zero(bytes), high = low;
    for (int part = 0; part < 128; part += 16, index = hn::Sub(index, hn::Set(bytes, 16))) {
      low = hn::Xor(low, hn::TableLookupBytesOr0(hn::LoadDup128(bytes, differences + part), index));
      high = hn::Xor(
          high, hn::TableLookupBytesOr0(hn::LoadDup128(bytes, differences + 128 + part), index));
    }
    hn::StoreU(hn::IfThenElse(hn::TestBit(values, hn::Set(bytes, 128)), high, low), bytes,
               to + done);
  }
#endif
  return done;
}

}  // namespace
}  // namespace feedline::arithmetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::arithmetic {

HWY_EXPORT(shuffle_bytes);

void look_up_bytes(const uint8_t* from, int64_t count, const std::byte* table, int entry_size,
                   std::byte* to) {
  int64_t done = 0;
  if (entry_size == 1 && count >= 256) {
    done = HWY_DYNAMIC_DISPATCH(shuffle_bytes)(from, count, reinterpret_cast<const uint8_t*>(table),
                                               reinterpret_cast<uint8_t*>(to));
  }
  copy::dispatch_size(entry_size, [=]<class Bits>(std::type_identity<Bits>) {
    const auto* entries = reinterpret_cast<const Bits*>(table);
    constexpr int kAtOnce = 8;
    int64_t i = done;
    for (; i + kAtOnce <= count; i += kAtOnce) {
      std::array<Bits, kAtOnce> found;
      for (int j = 0; j < kAtOnce; ++j) found[j] = entries[from[i + j]];
      copy::store(to + i * sizeof(Bits), found);
    }
    for (; i < count; ++i) copy::store(to + i * sizeof(Bits), entries[from[i]]);
  });
}

}  // namespace feedline::arithmetic
#endif
