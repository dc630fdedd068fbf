#pragma once

#include "feedline/host_device.h"

namespace feedline::filter {

/// What lies beyond the ends of `abcd`.
enum class Border : int {
  reflect_101,   ///< `cb|abcd|cb`
  reflect_1001,  ///< `ba|abcd|dc`
  wrap,          ///< `cd|abcd|ab`
  clamp,         ///< `aa|abcd|dd`
  constant,
};

/// The index that stands for `index` on an axis that is not empty, or -1 for the constant.
FEEDLINE_HD int inside(int index, int extent, Border border = Border::reflect_101) {
  if (index >= 0 && index < extent) return index;
  if (border == Border::constant) return -1;
  if (border == Border::clamp || extent == 1) return index < 0 ? 0 : extent - 1;
  if (border == Border::wrap) return index < 0 ? extent - 1 - ~index % extent : index % extent;
  const unsigned repeats = border == Border::reflect_1001 ? 1 : 0;
  const unsigned period = 2 * (extent - 1 + repeats);
  const unsigned phase = (index < 0 ? -index - repeats : index) % period;
  return static_cast<int>(phase < static_cast<unsigned>(extent) ? phase : period - repeats - phase);
}

}  // namespace feedline::filter
