#pragma once

#include <vector>

#include "feedline/operator.h"
#include "ops/shared/region.h"

namespace feedline {

/// One number for each sliced axis, or one for all, however the user gave them.
struct Coordinates {
  static Coordinates from_arguments(const SampleContext& sample,
                                    const SampleArg<std::vector<int64_t>>& absolute,
                                    const SampleArg<std::vector<float>>& relative);

  std::string_view name;  // Empty if the user gave none.
  std::vector<double> values;
  bool relative = false;
  // DALI scales named arguments in float and inputs in double, which decides how halves round.
  bool in_float = false;

  bool given() const { return !name.empty(); }
  double operator[](size_t i) const { return values[values.size() == 1 ? 0 : i]; }
  double absolute(size_t i, double extent) const {
    if (!relative) return (*this)[i];
    return in_float ? static_cast<float>((*this)[i]) * static_cast<float>(extent)
                    : (*this)[i] * extent;
  }
};

/// Each of the three may be left out. With no `sliced` axes, all are meant.
Region region_from(const Coordinates& start, const Coordinates& shape, const Coordinates& end,
                   std::vector<int> sliced, const Shape& input);

}  // namespace feedline
