#include "codecs/jpeg/cpu/huffman.h"

#include <algorithm>

namespace feedline::jpeg::cpu {

HuffmanCode::HuffmanCode(const uint8_t* table, bool is_dc)
    : counts_(table), symbols_(table + kMaxCodeBits), is_dc_(is_dc) {
  int code = 0;
  int index = 0;
  for (int length = 1; length <= kMaxCodeBits; ++length, code *= 2) {
    offsets_[length - 1] = index - code;
    code += counts_[length - 1];
    index += counts_[length - 1];
    limits_[length - 1] = code << (kMaxCodeBits - length);
  }
}

ScanCodes::ScanCodes(std::span<const uint8_t> file, const Header& header) {
  uint32_t dc_tables[kMaxComponents] = {};
  uint32_t ac_tables[kMaxComponents] = {};
  const auto find_or_add = [](uint32_t table, uint32_t* tables, int& count) {
    const int index = std::find(tables, tables + count, table) - tables;
    if (index == count) tables[count++] = table;
    return index;
  };
  for (const Component& component : std::span(header.components, header.component_count)) {
    for (int i = 0; i < component.horizontal * component.vertical; ++i, ++period) {
      dc_of_slot[period] = find_or_add(component.dc_table, dc_tables, dc_count);
      ac_of_slot[period] = find_or_add(component.ac_table, ac_tables, ac_count);
    }
  }
  for (int i = 0; i < dc_count; ++i) dc[i] = HuffmanCode(&file[dc_tables[i]], true);
  for (int i = 0; i < ac_count; ++i) ac[i] = HuffmanCode(&file[ac_tables[i]], false);
  if (dc_count == 1 && ac_count == 1) period = 1;
}

}  // namespace feedline::jpeg::cpu
