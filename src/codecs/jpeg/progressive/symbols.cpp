#include "codecs/jpeg/progressive/symbols.h"

#include <algorithm>
#include <iterator>

namespace feedline::jpeg::progressive {

void StepTable::build(const uint8_t* table, const Scan& scan) {
  // Read as a DC code, every symbol keeps its run, which an end of band needs too.
  code_ = cpu::HuffmanCode(table, true);
  is_dc_ = scan.first == 0;
  // A longer AC value could wrap to zero in 16 bits, and so disagree with its mask.
  max_value_bits_ = is_dc_ ? 15 : scan.previous_bit != 0 ? 1 : 15 - scan.bit;
  Step* next = steps_;
  code_.for_each_code(kIndexBits - 1, [&](int code, const cpu::Symbol& symbol) {
    for (const bool positive : {false, true}) {
      next = std::fill_n(next, 1 << (kIndexBits - 1 - symbol.code_bits),
                         describe(code, symbol, positive));
    }
  });
  std::fill(next, std::end(steps_), Step{0, Step::kLongCode, 0});
}

Step StepTable::decode_long(uint64_t stream) const {
  const cpu::Symbol symbol = code_.decode(stream);
  const int code_and_sign = stream >> (63 - symbol.code_bits);
  return describe(code_and_sign / 2, symbol, code_and_sign % 2 != 0);
}

Step StepTable::describe(int code, const cpu::Symbol& symbol, bool positive) const {
  const auto step = [&](int value_bits, int run, int lowest_value) {
    return Step{static_cast<uint8_t>(symbol.code_bits + value_bits), static_cast<uint8_t>(run),
                static_cast<uint16_t>(lowest_value - (int64_t{code} << value_bits))};
  };
  if (symbol.code_bits > cpu::HuffmanCode::kMaxCodeBits || symbol.value_bits > max_value_bits_) {
    return step(0, Step::kInvalid, 0);
  }
  const int run = symbol.advance - 1;
  if (!is_dc_ && symbol.value_bits == 0 && run != 15) return step(run, Step::kEndOfBand, 1 << run);
  return step(symbol.value_bits, run, positive ? 0 : 1 - (1 << symbol.value_bits));
}

}  // namespace feedline::jpeg::progressive
