#include "codecs/jpeg/cpu/skipper.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/skipper.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Tables are filled from the front in whole vectors, so each may be overrun by one.
using Moves = hn::CappedTag<uint32_t, 8>;
constexpr int kOverrun = 8;

HWY_INLINE void fill(uint32_t* entries, int count, uint32_t move) {
  const Moves d;
  int i = 0;
  do {
    hn::StoreU(hn::Set(d, move), d, entries + i);
  } while ((i += hn::Lanes(d)) < count);
}

// Follows `first` with each of `count` moves, where the two may be taken together.
HWY_INLINE void join(uint32_t first, const uint32_t* rest, int count, uint32_t* entries) {
  const hn::RebindToSigned<Moves> d;
  const auto alone = hn::Set(d, first);
  const auto bits_mask = hn::Set(d, kPositionMask);
  const auto advance_mask = hn::Set(d, kStalled | (kEndOfBlock - 1) << kStateShift);
  const auto max_bits = hn::Set(d, Skipper::kMaxStepBits);
  const auto max_advance = hn::Set(d, Skipper::kMaxJointAdvance << kStateShift);
  int i = 0;
  do {
    const auto both = hn::Add(alone, hn::LoadU(d, reinterpret_cast<const int32_t*>(rest + i)));
    const auto too_much = hn::Or(hn::Gt(hn::And(both, bits_mask), max_bits),
                                 hn::Gt(hn::And(both, advance_mask), max_advance));
    hn::StoreU(hn::IfThenElse(too_much, alone, both), d, reinterpret_cast<int32_t*>(entries + i));
  } while ((i += hn::Lanes(d)) < count);
}

// Builds the table for an index of `bits`. Given `narrower`, in which the table for n bits starts
// at 2^n, an entry goes on through the symbols whose codes lie in the rest of its index.
void build_table(const HuffmanCode& code, int bits, const uint32_t* narrower, uint32_t* table) {
  uint32_t* entries = table;
  code.for_each_code(bits, [&](int, const Symbol& symbol) HWY_ATTR {
    const int count = 1 << (bits - symbol.code_bits);
    const int spare_bits = bits - symbol.bits();
    if (narrower == nullptr || spare_bits <= 0 || symbol.advance >= Skipper::kMaxJointAdvance) {
      fill(entries, count, symbol.bits() <= Skipper::kMaxStepBits ? move_of(symbol) : kStalled);
    } else {
      const int group = 1 << spare_bits;
      for (int i = 0; i < count; i += group) {
        join(move_of(symbol), narrower + group, group, entries + i);
      }
    }
    entries += count;
  });
  fill(entries, table + (1 << bits) - entries, kStalled);
}

void build_wide_table(const HuffmanCode& code, uint32_t* table) {
  uint32_t narrower[(1 << Skipper::kWideBits) + kOverrun];
  fill(narrower, 2 * kOverrun, kStalled);
  int shortest = Skipper::kWideBits;
  code.for_each_code(4, [&](int, const Symbol& s) { shortest = std::min(shortest, s.bits()); });
  const int widest = Skipper::kWideBits - std::min(shortest, 5);
  for (int bits = 1; bits <= widest; ++bits) {
    build_table(code, bits, narrower, narrower + (1 << bits));
  }
  build_table(code, Skipper::kWideBits, narrower, table);
}

void prepare_skipper(Skipper& skipper) {
  const ScanCodes& codes = *skipper.codes;
  size_t used = 0;
  const auto place = [&](int bits) {
    used += table_room(bits);
    return table_at(used - table_room(bits), bits);
  };
  TableId dc[kMaxComponents] = {}, wide[kMaxComponents] = {}, narrow[kMaxComponents] = {};
  for (int i = 0; i < codes.dc_count; ++i) {
    dc[i] = place(Skipper::kNarrowBits);
    build_table(codes.dc[i], Skipper::kNarrowBits, nullptr, skipper.moves + dc[i]);
  }
  for (int i = 0; i < codes.ac_count; ++i) {
    wide[i] = place(Skipper::kWideBits);
    build_wide_table(codes.ac[i], skipper.moves + wide[i]);
    narrow[i] = place(Skipper::kNarrowBits);
    build_table(codes.ac[i], Skipper::kNarrowBits, nullptr, skipper.moves + narrow[i]);
  }
  skipper.transitions.build(codes.period, 1, [&](int slot, int k) {
    if (k == 0) return dc[codes.dc_of_slot[slot]];
    return (k + Skipper::kMaxJointAdvance < kEndOfBlock ? wide : narrow)[codes.ac_of_slot[slot]];
  });
}

void run_skipper(Skipper& skipper, const uint8_t* bytes, std::span<Stretch> stretches) {
  run_lanes(skipper, bytes, stretches);
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(prepare_skipper);
HWY_EXPORT(run_skipper);

void Skipper::prepare(const ScanCodes& scan_codes) {
  codes = &scan_codes;
  HWY_DYNAMIC_DISPATCH(prepare_skipper)(*this);
}

void Skipper::run(const uint8_t* bytes, std::span<Stretch> stretches) {
  HWY_DYNAMIC_DISPATCH(run_skipper)(*this, bytes, stretches);
}

uint32_t Skipper::measure_block(const uint8_t* bytes, uint32_t position, int slot) const {
  const TableId* tables = transitions.tables + slot * kStatesInSlot;
  uint32_t total = 0;
  while (state_of(total) < kEndOfBlock) {
    const uint64_t stream = peek_bits(bytes, position + position_of(total));
    const uint32_t move = moves[entry_index(tables[state_of(total)], stream)];
    total += move != kStalled ? move : move_of(codes->code(slot, state_of(total)).decode(stream));
  }
  return position_of(total);
}

}  // namespace feedline::jpeg::cpu
#endif
