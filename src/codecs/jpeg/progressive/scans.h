// The entropy decoding of one scan. Each function takes the scan's unstuffed bytes, and returns
// false on meeting anything that an encoder would not write.
#pragma once

#include <cstdint>
#include <span>

#include "codecs/jpeg/header.h"
#include "codecs/jpeg/progressive/coefficients.h"
#include "codecs/jpeg/progressive/symbols.h"

namespace feedline::jpeg::progressive {

/// `tables` and `components` have an element for each component of the frame.
bool read_dc_scan(std::span<const uint8_t> bytes, const Scan& scan, const Header& header,
                  const StepTable* tables, const Coefficients* components);

/// Stops after the window's last row.
bool read_ac_scan(std::span<const uint8_t> bytes, const Scan& scan, const StepTable& table,
                  const Coefficients& component);

}  // namespace feedline::jpeg::progressive
