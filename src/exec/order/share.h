// One order, dealt out to several ranks. The cursor counts the samples of all of them, so it means
// the same for any number of ranks.
#pragma once

#include "feedline/pipeline.h"

namespace feedline {

struct Share {
  /// What one step takes of an epoch's items.
  struct Step {
    int64_t first = 0;  ///< This rank's first item, counted from the step's.
    int count = 0;      ///< This rank's items.
    int64_t taken = 0;  ///< Those of all ranks.
    bool is_last = false;
  };

  /// With `left` items to go, and at most `size` for each rank.
  Step step(int64_t left, int size, LastBatch last_batch) const;
  int64_t steps(int64_t items, int size, LastBatch last_batch) const;

  friend bool operator==(const Share&, const Share&) = default;

  int rank = 0;
  int world_size = 1;
};

}  // namespace feedline
