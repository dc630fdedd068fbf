#include "codecs/jpeg/cpu/coefficient_reader.h"

#include <algorithm>
#include <array>

#include "codecs/jpeg/cpu/bit_stream.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/coefficient_reader.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "codecs/jpeg/cpu/registers-inl.h"

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Reader = CoefficientReader;

constexpr uint32_t kPositionMask = (1 << Reader::kStallShift) - 1;
constexpr uint32_t kStallMask = 7 << Reader::kStallShift;
constexpr uint32_t kBlockDone = uint32_t{kBlockSize} << Reader::kIndexShift;
// These two take no bits, so the lane repeats them until its next refill.
constexpr uint32_t kHalt = kEndOfBlock << Reader::kIndexShift;
constexpr uint32_t kStall = kHalt + (1 << Reader::kStallShift);

constexpr auto kPositions = [] {
  std::array<uint8_t, Reader::kIndexCount> positions{};
  positions.fill(kBlockSize);
  for (int k = 0; k < kBlockSize; ++k) positions[k + 1] = idct_position(k);
  return positions;
}();

constexpr uint32_t table_move_of(const Symbol& symbol) {
  if (symbol.advance == kEndOfBlock) return kHalt;
  return symbol.bits() + (symbol.advance << Reader::kIndexShift);
}

template <int kBits>
void build_moves(const HuffmanCode& code, int max_step_bits, Reader::Table<kBits>& table) {
  int entry = 0;
  const auto fill = [&](int count, uint32_t move, uint16_t bias) HWY_ATTR {
    const hn::CappedTag<uint32_t, Reader::Table<kBits>::kOverrun> d32;
    const hn::Rebind<uint16_t, decltype(d32)> d16;
    int i = entry;
    entry += count;
    do {
      hn::StoreU(hn::Set(d32, move), d32, table.moves + i);
      hn::StoreU(hn::Set(d16, bias), d16, table.biases + i);
    } while ((i += hn::Lanes(d32)) < entry);
  };
  code.for_each_code(kBits, [&](uint32_t prefix, const Symbol& symbol) HWY_ATTR {
    const int count = 1 << (kBits - symbol.code_bits);
    const uint16_t bias = -(prefix << symbol.value_bits);
    if (symbol.value_bits == 0) {
      fill(count, table_move_of(symbol), bias);
    } else if (count == 1 || symbol.bits() > max_step_bits) {
      fill(count, kStall, 0);
    } else {
      fill(count / 2, table_move_of(symbol), bias + 1 - (1 << symbol.value_bits));
      fill(count / 2, table_move_of(symbol), bias);
    }
  });
  fill((1 << kBits) - entry, kStall, 0);
}

void prepare_reader(Reader& reader, const ScanCodes& codes) {
  for (int i = 0; i < codes.pair_count; ++i) {
    Reader::Tables& tables = reader.tables[i];
    tables.codes = &codes.pairs[i];
    build_moves(tables.codes->dc, 32, tables.dc);
    build_moves(tables.codes->ac, Reader::kMaxStepBits, tables.ac);
    std::ranges::copy(kPositions, tables.positions);
  }
}

// Adds the DC difference at `position` to `dc`, and returns its move.
HWY_INLINE uint32_t read_dc(const Reader::Tables& tables, const uint8_t* bytes, uint32_t position,
                            uint16_t& dc) {
  const uint64_t stream = peek_bits(bytes, position);
  const size_t index = stream >> (64 - Reader::kDcBits);
  const uint32_t move = tables.dc.moves[index];
  if (HWY_LIKELY(move != kStall)) {
    dc += (stream >> (-move & 63)) + tables.dc.biases[index];
    return move;
  }
  const Symbol symbol = tables.codes->dc.decode(stream);
  dc += symbol.value(stream);
  return table_move_of(symbol);
}

int16_t skip_run(const Reader::Tables& tables, const uint8_t* bytes, BlockRun run, uint16_t dc) {
  const size_t end = static_cast<size_t>(run.mcus) * run.slots;
  for (int i = 0; i < run.across * run.down; ++i) {
    for (size_t j = i; j < end; j += run.slots) read_dc(tables, bytes, run.starts[j], dc);
  }
  return dc;
}

template <int kAcross, int kDown>
int16_t start_blocks(const Reader::Tables& tables, const uint8_t* bytes, BlockRun run, uint16_t dc,
                     uint32_t origin, Block* blocks, size_t row_length) {
  for (size_t mcu = 0; mcu < static_cast<size_t>(run.mcus); ++mcu, blocks += kAcross) {
    for (int i = 0; i < kAcross * kDown; ++i) {
      Block& block = blocks[i / kAcross * row_length + i % kAcross];
      const uint32_t position = run.starts[mcu * run.slots + i];
      block.cursor = position - origin + read_dc(tables, bytes, position, dc);
      block.coefficients[0] = dc;
    }
  }
  return dc;
}

int16_t start_run(const Reader::Tables& tables, const uint8_t* bytes, BlockRun run, uint16_t dc,
                  uint32_t origin, Block* blocks, size_t row_length) {
  constexpr std::array kShapes = {start_blocks<1, 1>, start_blocks<2, 1>, start_blocks<1, 2>,
                                  start_blocks<2, 2>};
  return kShapes[run.across + 2 * run.down - 3](tables, bytes, run, dc, origin, blocks, row_length);
}

struct Lane {
  Block* block;
  uint32_t cursor;
  uint64_t stream;
};

HWY_INLINE void refill(Lane& lane, const uint8_t* bytes) {
  lane.stream = peek_bits(bytes, lane.cursor & kPositionMask);
}

// After the block's end, this stores into the spare coefficient. `shift` makes an index from the
// 64-bit stream, and so, modulo 32, one from the cursor.
HWY_INLINE void step(Lane& lane, const Reader::Tables& tables, int shift) {
  const size_t index = lane.stream >> shift;
  const uint32_t move = tables.ac.moves[index];
  const uint64_t rest = in_register(lane.stream << (move & 63));
  lane.cursor = in_register(lane.cursor + move);
  const int16_t value = (lane.stream >> (-move & 63)) + tables.ac.biases[index];
  lane.block->coefficients[tables.positions[shift_32(lane.cursor, shift)]] = value;
  lane.stream = rest;
}

HWY_INLINE void clear_stall(Lane& lane, const Reader::Tables& tables, const uint8_t* bytes) {
  if (HWY_LIKELY((lane.cursor & kStallMask) == 0)) return;
  lane.cursor &= kPositionMask | (kEndOfBlock - 1) << Reader::kIndexShift;
  if (lane.cursor >= kBlockDone) return;
  refill(lane, bytes);
  const Symbol symbol = tables.codes->ac.decode(lane.stream);
  lane.cursor += table_move_of(symbol);
  lane.block->coefficients[tables.positions[lane.cursor >> Reader::kIndexShift]] =
      symbol.value(lane.stream);
}

// If the lane has finished its block, it takes the next. Nothing could predict a branch here.
HWY_INLINE void take_next_if_done(Block*& block, uint32_t& cursor, Block*& next) {
#if HWY_ARCH_X86_64
  asm("cmp %[done], %[cursor]\n\t"
      "cmovae %[next], %[block]\n\t"
      "cmovae %[start], %[cursor]\n\t"
      "cmovae %[after], %[next]"
      : [block] "+&r"(block), [cursor] "+&r"(cursor), [next] "+&r"(next)
      : [done] "i"(kBlockDone), [start] "rm"(next->cursor), [after] "r"(next + 1)
      : "cc");
#else
  const bool done = cursor >= kBlockDone;
  const uint32_t start = in_register(next->cursor);
  block = in_register(done ? next : block);
  cursor = in_register(done ? start : cursor);
  next += done;
#endif
}

void read_blocks(const Reader::Tables& tables, const uint8_t* bytes, Block* next, Block* end) {
  constexpr int kLanes = Reader::kLanes;
  const int shift = shift_count(64 - Reader::kAcBits);
  Lane lanes[kLanes];
  unrolled<kLanes>([&](int i) FEEDLINE_INLINED {
    lanes[i] = {next, next->cursor, 0};
    ++next;
  });
  while (next <= end) {
    unrolled<kLanes>([&](int i) FEEDLINE_INLINED { refill(lanes[i], bytes); });
    unrolled<kLanes * Reader::kStepsPerRefill>(
        [&](int i) FEEDLINE_INLINED { step(lanes[i % kLanes], tables, shift); });
    unrolled<kLanes>([&](int i) FEEDLINE_INLINED {
      clear_stall(lanes[i], tables, bytes);
      take_next_if_done(lanes[i].block, lanes[i].cursor, next);
    });
  }
  unrolled<kLanes>([&](int i) FEEDLINE_INLINED {
    Lane& lane = lanes[i];
    while (lane.block < end && lane.cursor < kBlockDone) {
      refill(lane, bytes);
      unrolled<Reader::kStepsPerRefill>([&](int) FEEDLINE_INLINED { step(lane, tables, shift); });
      clear_stall(lane, tables, bytes);
    }
  });
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(prepare_reader);
HWY_EXPORT(skip_run);
HWY_EXPORT(start_run);
HWY_EXPORT(read_blocks);

void CoefficientReader::prepare(const ScanCodes& codes) {
  HWY_DYNAMIC_DISPATCH(prepare_reader)(*this, codes);
}

int16_t CoefficientReader::skip(const uint8_t* bytes, const BlockRun& run, int16_t dc) const {
  return HWY_DYNAMIC_DISPATCH(skip_run)(tables[run.pair], bytes, run, dc);
}

int16_t CoefficientReader::start(const uint8_t* bytes, const BlockRun& run, int16_t dc,
                                 uint32_t origin, Block* blocks, size_t row_length) const {
  const auto start = HWY_DYNAMIC_DISPATCH(start_run);
  return start(tables[run.pair], bytes, run, dc, origin, blocks, row_length);
}

void CoefficientReader::read(const uint8_t* bytes, uint32_t origin, int pair,
                             std::span<Block> blocks) const {
  Block* first = blocks.data();
  HWY_DYNAMIC_DISPATCH(read_blocks)(tables[pair], bytes + origin / 8, first, first + blocks.size());
}

}  // namespace feedline::jpeg::cpu
#endif
