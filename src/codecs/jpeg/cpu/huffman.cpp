#include "codecs/jpeg/cpu/huffman.h"

#include <algorithm>
#include <utility>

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
  using Offsets = std::pair<uint32_t, uint32_t>;
  Offsets seen[kMaxComponents];
  for (const Component& component : std::span(header.components, header.component_count)) {
    const Offsets offsets(component.dc_table, component.ac_table);
    const int pair = std::find(seen, seen + pair_count, offsets) - seen;
    if (pair == pair_count) {
      seen[pair_count++] = offsets;
      pairs[pair] = {{&file[component.dc_table], true}, {&file[component.ac_table], false}};
    }
    for (int i = 0; i < component.horizontal * component.vertical; ++i) {
      pair_of_slot[period++] = pair;
    }
  }
  if (pair_count == 1) period = 1;
}

}  // namespace feedline::jpeg::cpu
