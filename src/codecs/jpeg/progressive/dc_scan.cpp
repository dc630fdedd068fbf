#include <bit>

#include "codecs/jpeg/progressive/scans.h"

namespace feedline::jpeg::progressive {
namespace {

// Calls `read(reader, component, value)` for each block, until it returns false.
template <class Read>
bool for_each_block(std::span<const uint8_t> bytes, const Scan& scan, const Header& header,
                    const Coefficients* components, Read read) {
  struct Slot {
    int component, across, down, x, y;
  };
  const bool alone = std::has_single_bit(scan.components);
  Slot slots[cpu::kMaxSlots];
  int count = 0;
  for (int c = 0; c < header.component_count; ++c) {
    if (!scan.has(c)) continue;
    const int across = alone ? 1 : header.components[c].horizontal;
    const int down = alone ? 1 : header.components[c].vertical;
    for (int i = 0; i < across * down; ++i)
      slots[count++] = {c, across, down, i % across, i / across};
  }
  const Coefficients& first = components[std::countr_zero(scan.components)];
  const int mcus_across = alone ? first.across : header.mcus_across();
  const int mcus_down = alone ? first.down : header.mcus_down();

  BitReader reader(bytes);
  int16_t unused = 0;
  for (int mcu_y = 0; mcu_y < mcus_down; ++mcu_y) {
    for (int mcu_x = 0; mcu_x < mcus_across; ++mcu_x) {
      for (const Slot& slot : std::span(slots, count)) {
        const Coefficients& component = components[slot.component];
        const int y = mcu_y * slot.down + slot.y;
        const int x = mcu_x * slot.across + slot.x;
        int16_t& value = component.keeps(y, x) ? component.block(y, x)->at[0] : unused;
        if (!read(reader, slot.component, value)) return false;
      }
      if (reader.is_far_beyond_end()) return false;
    }
  }
  return !reader.is_beyond_end();
}

}  // namespace

// This reads on below the window, since libjpeg-turbo fails if a sum overflows anywhere.
bool read_dc_scan(std::span<const uint8_t> bytes, const Scan& scan, const Header& header,
                  const StepTable* tables, const Coefficients* components) {
  const int scale = 1 << scan.bit;
  int sums[cpu::kMaxComponents] = {};
  const auto start = [&](BitReader& reader, int component, int16_t& value) {
    const Step step = reader.peek(tables[component]);
    const int sum = sums[component] += reader.take_value(step);
    value = static_cast<int16_t>(sum * scale);
    return step.run == 0 && sum == static_cast<int16_t>(sum);
  };
  const auto refine = [&](BitReader& reader, int, int16_t& value) {
    reader.refill();
    value = static_cast<int16_t>(value | reader.take(1) * scale);
    return true;
  };
  return scan.previous_bit == 0 ? for_each_block(bytes, scan, header, components, start)
                                : for_each_block(bytes, scan, header, components, refine);
}

}  // namespace feedline::jpeg::progressive
