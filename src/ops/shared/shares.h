// Numbers between 0 and 1, and what is drawn with them.
#pragma once

#include <string_view>

#include "core/fail.h"
#include "feedline/random.h"

namespace feedline {

/// Throws, naming the argument, unless the value is between 0 and 1.
template <class Real>
Real checked_share(Real value, std::string_view argument) {
  if (!(value >= 0 && value <= 1)) {
    fail_argument("expected `{}` between 0 and 1, got {}", argument, value);
  }
  return value;
}

inline double draw_between(double low, double high, RandomStream& random) {
  return low + (high - low) * random.next_unit();
}

}  // namespace feedline
