// The arithmetic that every way of ordering samples shares.
#pragma once

#include "feedline/pipeline.h"

namespace feedline {

/// A sample's place in one pipeline's share of an epoch.
struct Place {
  int64_t epoch = 0;
  int64_t index = 0;
};

inline int64_t divide_up(int64_t count, int64_t size) { return (count + size - 1) / size; }

/// How one pipeline's share of an epoch is cut into batches, such that all shards take the same
/// number of steps and no batch is empty.
struct EpochLayout {
  /// For a shard with `size` of `total` samples.
  static EpochLayout of(int64_t size, int64_t total, int shards, int batch_size,
                        LastBatch last_batch);

  int64_t steps() const { return divide_up(length, batch_size) + (splits_last ? 1 : 0); }
  int size_at(int64_t index) const;

  int64_t length = 0;
  int batch_size = 1;
  /// The shard would end a step early, so its last full batch leaves one sample for that step.
  bool splits_last = false;
};

/// Where a keyed permutation of [0, count) sends `index`.
int64_t permute(int64_t index, int64_t count, uint64_t key);

}  // namespace feedline
