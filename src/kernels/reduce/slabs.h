// The form in which both devices see a reduction. The array is a series of dense slabs, each of
// `rows` by `columns` elements, and a column is reduced. Slabs of one group share their outputs.
#pragma once

#include "kernels/reduce/job.h"

namespace feedline::reduce {

struct Slabs {
  /// Some of the axes outside a slab, which together number the groups or the slabs of a group.
  struct Axes {
    /// The offset, in elements, of the place with this number.
    FEEDLINE_HD int64_t offset(int64_t number) const {
      if (count == 0) return 0;
      int64_t sum = 0;
      for (int i = 0; i < count - 1; ++i) {
        sum += number % extents[i] * strides[i];
        number /= extents[i];
      }
      return sum + number * strides[count - 1];
    }

    int count = 0;
    int64_t volume = 1;
    int64_t extents[kMaxRank / 2], strides[kMaxRank / 2];  ///< Innermost first.
  };

  Slabs(const Shape& shape, uint32_t axes);

  FEEDLINE_HD int64_t output_count() const { return groups.volume * columns; }
  /// How many elements go into an output.
  FEEDLINE_HD int64_t reduced_count() const { return members.volume * rows; }

  int64_t rows = 1, columns = 1;
  Axes groups, members;
};

}  // namespace feedline::reduce
