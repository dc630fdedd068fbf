#include "codecs/jpeg/cpu/coefficient_reader.h"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "codecs/jpeg/cpu/coefficient_reader.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Reader = CoefficientReader;

// Where a step stores its value, by the state that it leads to. The end of a block stores a zero
// in the last coefficient; so does libjpeg with a value that a damaged run puts beyond it.
constexpr std::array<uint8_t, kStatesInSlot> kPositions = [] {
  std::array<uint8_t, kStatesInSlot> positions{};
  for (int k = 1; k < kStalledState; ++k) positions[k] = idct_position(std::min(k, kBlockSize) - 1);
  for (int k = 0; k < kBlockSize; ++k) positions[kStalledState + k] = idct_position(k);
  return positions;
}();

// Writes whole vectors of 8, so a table is filled from the front and has room after it.
HWY_INLINE void fill(Reader& reader, size_t first, int count, uint32_t move, uint16_t bias) {
  const hn::CappedTag<uint32_t, 8> d32;
  const hn::Rebind<uint16_t, decltype(d32)> d16;
  int i = 0;
  do {
    hn::StoreU(hn::Set(d32, move), d32, reader.moves + first + i);
    hn::StoreU(hn::Set(d16, bias), d16, reader.biases + first + i);
  } while ((i += hn::Lanes(d32)) < count);
}

void build_table(Reader& reader, const HuffmanCode& code, int bits, TableId table) {
  size_t entry = table;
  code.for_each_code(bits, [&](int prefix, const Symbol& symbol) HWY_ATTR {
    const int count = 1 << (bits - symbol.code_bits);
    const uint16_t bias = -(static_cast<uint32_t>(prefix) << symbol.value_bits);
    if (symbol.value_bits == 0) {
      fill(reader, entry, count, move_of(symbol), bias);
    } else if (count == 1 || symbol.bits() > Reader::kMaxStepBits) {
      fill(reader, entry, count, kStalled, 0);
    } else {
      fill(reader, entry, count / 2, move_of(symbol), bias + 1 - (1 << symbol.value_bits));
      fill(reader, entry + count / 2, count / 2, move_of(symbol), bias);
    }
    entry += count;
  });
  fill(reader, entry, table + (1 << bits) - entry, kStalled, 0);
}

void prepare_reader(Reader& reader) {
  const ScanCodes& codes = *reader.codes;
  size_t used = 0;
  const auto add = [&](const HuffmanCode& code, int bits) HWY_ATTR {
    const TableId table = table_at(used, bits);
    used += table_room(bits);
    build_table(reader, code, bits, table);
    return table;
  };
  TableId dc[kMaxComponents] = {}, ac[kMaxComponents] = {};
  for (int i = 0; i < codes.dc_count; ++i) dc[i] = add(codes.dc[i], Reader::kDcBits);
  for (int i = 0; i < codes.ac_count; ++i) ac[i] = add(codes.ac[i], Reader::kAcBits);
  reader.transitions.build(codes.period, kBlockSize, [&](int slot, int k) {
    return k == 0 ? dc[codes.dc_of_slot[slot]] : ac[codes.ac_of_slot[slot]];
  });
  for (int slot = 0; slot < codes.period; ++slot) {
    std::ranges::copy(kPositions, reader.positions + slot * kStatesInSlot);
  }
}

void run_reader(Reader& reader, const uint8_t* bytes, std::span<Stretch> stretches) {
  run_lanes(reader, bytes, stretches);
}

void sum_dc_differences(const Reader& reader, const uint8_t* bytes, const uint32_t* bounds,
                        uint32_t count, std::span<uint32_t> sums) {
  for (size_t i = 0; i < sums.size(); ++i) {
    const int slot = reader.codes->period == 1 ? 0 : i;
    const TableId table = reader.transitions.tables[slot * kStatesInSlot];
    uint32_t sum = 0;
    for (size_t mcu = 0; mcu < count; ++mcu) {
      const uint64_t stream = peek_bits(bytes, bounds[mcu * sums.size() + i]);
      const size_t entry = entry_index(table, stream);
      const uint32_t move = reader.moves[entry];
      if (HWY_LIKELY(move != kStalled)) {
        sum += (stream >> (-move & 63)) + reader.biases[entry];
      } else {
        sum += reader.codes->code(slot, 0).decode(stream).value(stream);
      }
    }
    sums[i] += sum;
  }
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::jpeg::cpu {

HWY_EXPORT(prepare_reader);
HWY_EXPORT(run_reader);
HWY_EXPORT(sum_dc_differences);

void CoefficientReader::prepare(const ScanCodes& scan_codes) {
  codes = &scan_codes;
  HWY_DYNAMIC_DISPATCH(prepare_reader)(*this);
}

void CoefficientReader::read(const uint8_t* bytes, const BlockIndex& index, uint32_t first,
                             std::span<int16_t*> blocks) {
  const uint32_t* bounds = index.bounds_from(first);
  const uint32_t origin = bounds[0] & ~7u;
  const uint32_t share = (index.bounds_from(first + blocks.size() - 1)[1] - bounds[0]) / kLanes + 1;
  uint32_t left_in_interval = index.interval_blocks - first % index.interval_blocks;
  uint32_t cut = bounds[0];

  // Stretches have about equal numbers of bits, and also end where a restart interval does.
  Stretch stretches[kMaxBlocks];
  int16_t* spares[kMaxBlocks];
  size_t count = 0;
  int16_t* out = coefficients;
  for (size_t done = 0; done < blocks.size(); ++count) {
    const size_t most = std::min<size_t>(left_in_interval, blocks.size() - done);
    while (cut <= bounds[0]) cut += share;
    const Cursor cursor =
        make_cursor(bounds[0] - origin, (first + done) % codes->period, out - coefficients);
    size_t taken = 0;
    do {
      blocks[done + taken] = out;
      out += kBlockSize;
    } while (++taken < most && bounds[taken] < cut);
    stretches[count] = {cursor, bounds[taken] - origin};
    spares[count] = out;
    out += kSpareBlocks * kBlockSize;
    done += taken;
    bounds += taken;
    if ((left_in_interval -= taken) == 0) {
      left_in_interval = index.interval_blocks;
      ++bounds;
    }
  }
  HWY_DYNAMIC_DISPATCH(run_reader)(*this, bytes + origin / 8, {stretches, count});
  for (size_t i = 0; i < count; ++i) std::fill_n(spares[i], kSpareBlocks * kBlockSize, 0);
}

void CoefficientReader::sum_dc(const uint8_t* bytes, const uint32_t* bounds, uint32_t count,
                               std::span<uint32_t> sums) const {
  HWY_DYNAMIC_DISPATCH(sum_dc_differences)(*this, bytes, bounds, count, sums);
}

}  // namespace feedline::jpeg::cpu
#endif
