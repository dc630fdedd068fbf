#pragma once

#include <bit>
#include <cstdint>

#include "feedline/host_device.h"

namespace feedline {

/// Divides numbers below 2^31 by multiplying.
struct Divisor {
  Divisor() = default;
  explicit Divisor(int64_t divisor)
      : value(static_cast<uint32_t>(divisor)), shift(std::bit_width(value - 1)) {
    multiplier = static_cast<uint32_t>((((uint64_t{1} << shift) - value) << 32) / value + 1);
  }

  FEEDLINE_HD uint32_t divide(uint32_t number) const {
    return (static_cast<uint32_t>(uint64_t{number} * multiplier >> 32) + number) >> shift;
  }

  uint32_t value, multiplier, shift;
};

}  // namespace feedline
