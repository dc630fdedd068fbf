#include "codecs/jpeg/cpu/skipper.h"

#include <algorithm>

#include "codecs/jpeg/cpu/bit_stream.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/skipper.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "codecs/jpeg/cpu/registers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = Skipper::kLanes;

constexpr uint32_t move_of(const Symbol& symbol) {
  return symbol.bits() + (symbol.advance << kStateShift);
}

// Tables are filled from the front in whole vectors, so each may be overrun by one.
constexpr int kOverrun = 8;
using Moves = hn::CappedTag<uint32_t, kOverrun>;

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
    const auto both = hn::Add(alone, hn::BitCast(d, hn::LoadU(Moves(), rest + i)));
    const auto too_much = hn::Or(hn::Gt(hn::And(both, bits_mask), max_bits),
                                 hn::Gt(hn::And(both, advance_mask), max_advance));
    hn::StoreU(hn::BitCast(Moves(), hn::IfThenElse(too_much, alone, both)), Moves(), entries + i);
  } while ((i += hn::Lanes(d)) < count);
}

// Builds the table for an index of `bits`. Given `followers`, in which an AC table for n bits
// starts at 2^n, an entry goes on through the symbols whose codes lie in the rest of its index.
void build_table(const HuffmanCode& code, int bits, const uint32_t* followers, uint32_t* table) {
  uint32_t* entries = table;
  code.for_each_code(bits, [&](int, const Symbol& symbol) HWY_ATTR {
    const int count = 1 << (bits - symbol.code_bits);
    const int spare_bits = bits - symbol.bits();
    if (followers == nullptr || spare_bits <= 0 || symbol.advance >= Skipper::kMaxJointAdvance) {
      fill(entries, count, symbol.bits() <= Skipper::kMaxStepBits ? move_of(symbol) : kStalled);
    } else {
      const int group = 1 << spare_bits;
      for (int i = 0; i < count; i += group) {
        join(move_of(symbol), followers + group, group, entries + i);
      }
    }
    entries += count;
  });
  fill(entries, table + (1 << bits) - entries, kStalled);
}

// Builds those that a wide table or a DC table can refer to.
void build_followers(const HuffmanCode& ac, uint32_t* followers) {
  constexpr int kSurelySpent = Skipper::kWideBits - Skipper::kDcBits + 1;
  int spent = kSurelySpent;
  ac.for_each_code(kSurelySpent, [&](int, const Symbol& s) { spent = std::min(spent, s.bits()); });
  fill(followers + kOverrun, kOverrun, kStalled);
  for (int bits = 1; bits <= Skipper::kWideBits - spent; ++bits) {
    build_table(ac, bits, followers, followers + (1 << bits));
  }
}

struct TableStarts {
  uint32_t dc, wide, narrow;
};

void build_transitions(Skipper& skipper, const TableStarts* starts) {
  const ScanCodes& codes = *skipper.codes;
  for (int slot = 0; slot < codes.period; ++slot) {
    const int next_slot = (slot + 1) % codes.period;
    const TableStarts& own = starts[codes.pair_of_slot[slot]];
    uint32_t* tables = skipper.tables + slot * kStatesInSlot;
    tables[0] = own.dc;
    std::fill(tables + 1, tables + kBlockSize, own.narrow);
    std::fill(tables + 1, tables + kBlockSize - Skipper::kMaxJointAdvance, own.wide);
    std::fill_n(tables + kBlockSize, kEndOfBlock, starts[codes.pair_of_slot[next_slot]].dc);
    std::copy_n(tables, kBlockSize, tables + kStalledState);

    const Cursor to_next_block = make_cursor(0, next_slot, 1) - make_cursor(0, slot, 0);
    Cursor* fixes = skipper.fixes + slot * kStatesInSlot;
    std::fill_n(fixes, kBlockSize, 0);
    for (Cursor k = kBlockSize; k < kBlockSize + kEndOfBlock; ++k) {
      fixes[k] = to_next_block - (k << kStateShift);
    }
    std::fill_n(fixes + kStalledState, kBlockSize, -Cursor{kStalled});
  }
}

void prepare_skipper(Skipper& skipper) {
  size_t used = 0;
  const auto add = [&](const HuffmanCode& code, int bits, const uint32_t* followers) HWY_ATTR {
    const uint32_t start = used + Skipper::kPlacementRoom - bits;
    used += Skipper::kPlacementRoom + (size_t{1} << bits);
    build_table(code, bits, followers, skipper.moves + start);
    return start;
  };
  TableStarts starts[kMaxComponents] = {};
  for (int i = 0; i < skipper.codes->pair_count; ++i) {
    const CodePair& pair = skipper.codes->pairs[i];
    uint32_t followers[(1 << Skipper::kWideBits) + kOverrun];
    build_followers(pair.ac, followers);
    starts[i] = {add(pair.dc, Skipper::kDcBits, followers),
                 add(pair.ac, Skipper::kWideBits, followers),
                 add(pair.ac, Skipper::kNarrowBits, nullptr)};
  }
  build_transitions(skipper, starts);
}

// Runs until a lane stalls or passes its end.
HWY_NOINLINE void run_until_event(Skipper& skipper, const uint8_t* bytes, Cursor (&saved)[kLanes],
                                  const uint32_t (&saved_ends)[kLanes]) {
  const int state_shift = shift_count(kStateShift);
  const int log_shift = shift_count(kLogShift);
  Cursor cursors[kLanes];
  uint64_t streams[kLanes] = {};
  uint32_t ends[kLanes];
  unrolled<kLanes>([&](int i) FEEDLINE_INLINED {
    cursors[i] = in_register(saved[i]);
    ends[i] = saved_ends[i];
  });
  for (;;) {
    bool event = false;
    unrolled<kLanes>([&](int i) FEEDLINE_INLINED {
      const uint32_t position = cursors[i] & (kPositionMask | kStalled);
      event = event || position >= ends[i];
      if (HWY_LIKELY(!event)) streams[i] = peek_bits(bytes, position);
    });
    if (HWY_UNLIKELY(event)) break;
    unrolled<kLanes * Skipper::kStepsPerRefill>([&](int step) FEEDLINE_INLINED {
      Cursor& cursor = cursors[step % kLanes];
      uint64_t& stream = streams[step % kLanes];
      const size_t state = static_cast<uint32_t>(cursor) >> state_shift;
      const Cursor move = in_register(skipper.next_move(state, stream));
      cursor = in_register(cursor + skipper.fixes[state]) + move;
      stream <<= move & 63;
      skipper.log[cursor >> log_shift] = cursor;
    });
  }
  unrolled<kLanes>([&](int i) FEEDLINE_INLINED { saved[i] = in_register(cursors[i]); });
}

// A lane with no work left shadows a busy one, which writes the same entries to the same places.
void run_skipper(Skipper& skipper, const uint8_t* bytes, std::span<Stretch> stretches) {
  Cursor cursors[kLanes];
  uint32_t ends[kLanes];
  size_t owners[kLanes];
  const auto assign = [&](int lane, size_t owner, Cursor cursor) {
    owners[lane] = owner;
    cursors[lane] = cursor;
    ends[lane] = stretches[owner].end;
  };
  const auto is_busy = [&](int lane) { return position_of(cursors[lane]) < ends[lane]; };
  size_t started = std::min<size_t>(kLanes, stretches.size());
  for (int i = 0; i < kLanes; ++i) assign(i, i % started, stretches[i % started].cursor);
  for (;;) {
    run_until_event(skipper, bytes, cursors, ends);
    for (Cursor& cursor : cursors) {
      if ((cursor & kStalled) == 0) continue;
      const HuffmanCode& code = skipper.codes->code(slot_of(cursor), coefficient_of(cursor));
      cursor += move_of(code.decode(peek_bits(bytes, position_of(cursor))));
      cursor -= kStalled;
      skipper.log[log_index_of(cursor)] = cursor;
    }
    for (int i = 0; i < kLanes; ++i) {
      if (is_busy(i)) continue;
      stretches[owners[i]].cursor = cursors[i] + skipper.fixes[state_of(cursors[i])];
      if (started < stretches.size()) {
        assign(i, started, stretches[started].cursor);
        ++started;
        continue;
      }
      int busy = 0;
      while (busy < kLanes && !is_busy(busy)) ++busy;
      if (busy < kLanes) {
        assign(i, owners[busy], cursors[busy]);
      } else if (i == kLanes - 1) {
        return;
      }
    }
  }
}

Cursor skip_one_block(const Skipper& skipper, const uint8_t* bytes, uint32_t position, int slot) {
  Cursor cursor = make_cursor(0, slot, 0);
  while (coefficient_of(cursor) < kBlockSize) {
    const uint64_t stream = peek_bits(bytes, position + position_of(cursor));
    const Cursor move = skipper.next_move(state_of(cursor), stream);
    cursor += move != kStalled
                  ? move
                  : move_of(skipper.codes->code(slot, coefficient_of(cursor)).decode(stream));
  }
  return cursor;
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(prepare_skipper);
HWY_EXPORT(run_skipper);
HWY_EXPORT(skip_one_block);

void Skipper::prepare(const ScanCodes& scan_codes) {
  codes = &scan_codes;
  HWY_DYNAMIC_DISPATCH(prepare_skipper)(*this);
}

void Skipper::run(const uint8_t* bytes, std::span<Stretch> stretches) {
  HWY_DYNAMIC_DISPATCH(run_skipper)(*this, bytes, stretches);
}

Cursor Skipper::skip_block(const uint8_t* bytes, uint32_t position, int slot) const {
  return HWY_DYNAMIC_DISPATCH(skip_one_block)(*this, bytes, position, slot);
}

}  // namespace feedline::jpeg::cpu
#endif
