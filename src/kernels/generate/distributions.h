#pragma once

#include "feedline/random.h"

namespace feedline {

struct Bernoulli {
  double probability = 0;

  FEEDLINE_HD bool operator()(uint64_t bits, const double*) const {
    return RandomStream::to_unit(bits) < probability;
  }
};

/// Over an interval, or over the first `choices` entries of the table.
struct Uniform {
  double low = 0;
  double width = 0;
  /// Keeps rounding, here or to the output's type, from reaching the interval's open end.
  double highest = 0;
  uint64_t choices = 0;

  FEEDLINE_HD double operator()(uint64_t bits, const double* table) const {
    if (choices > 0) return table[RandomStream::to_below(bits, choices)];
    const double value = low + width * RandomStream::to_unit(bits);
    return value < highest ? value : highest;
  }
};

}  // namespace feedline
