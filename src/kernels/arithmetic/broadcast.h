#pragma once

#include "feedline/shape.h"

namespace feedline::arithmetic {

/// Where an output's elements find those of one input. Neighbouring axes that are alike make one
/// run, so the runs take turns at moving through the input and at repeating it.
struct Broadcast {
  struct Run {
    int64_t extent;
    int64_t stride;  ///< In elements; zero where the input repeats.
  };

  Broadcast() = default;
  Broadcast(const Shape& input, const Shape& output) : count(0) {
    int64_t stride = 1;
    for (int back = 1; back <= output.rank(); ++back) {
      const int64_t extent = output[output.rank() - back];
      if (extent == 1) continue;
      const bool repeats = back > input.rank() || input[input.rank() - back] == 1;
      if (count > 0 && (runs[count - 1].stride == 0) == repeats) {
        runs[count - 1].extent *= extent;
      } else {
        runs[count++] = {extent, repeats ? 0 : stride};
      }
      if (!repeats) stride *= extent;
    }
    if (count == 0) runs[count++] = {1, 1};
  }

  bool is_dense() const { return count == 1 && runs[0].stride != 0; }

  /// After how many elements of the output the same ones of the input come again.
  int64_t period() const {
    int64_t period = 1;
    for (int i = 0; i < count - (runs[count - 1].stride == 0 ? 1 : 0); ++i) {
      period *= runs[i].extent;
    }
    return period;
  }

  Run runs[kMaxRank];  ///< Innermost first.
  int count;
};

}  // namespace feedline::arithmetic
