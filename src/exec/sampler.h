// Which record each sample reads. Everything is a function of counters, so nothing is stored for
// a record and any position is reached in constant time.
#pragma once

#include "feedline/pipeline.h"
#include "feedline/source.h"

namespace feedline {

/// A sample's place in one pipeline's share of an epoch.
struct Place {
  int64_t epoch = 0;
  int64_t index = 0;
};

/// How one pipeline's share of an epoch is cut into batches, such that all shards take the same
/// number of steps and no batch is empty.
struct EpochLayout {
  int64_t length = 0;
  int batch_size = 1;
  /// The shard would end a step early, so its last full batch leaves one sample for that step.
  bool splits_last = false;

  int64_t steps() const { return (length + batch_size - 1) / batch_size + (splits_last ? 1 : 0); }
  int size_at(int64_t index) const;
};

/// Where a keyed permutation of [0, count) sends `index`.
int64_t permute(int64_t index, int64_t count, uint64_t key);

class Sampler {
 public:
  /// Throws unless every shard has a record.
  Sampler(int64_t record_count, const Sampling& sampling, uint64_t key, int batch_size);

  int64_t record_count() const { return count_; }
  const Sampling& sampling() const { return sampling_; }
  int64_t longest_shard() const { return (count_ + shards() - 1) / shards(); }

  /// The place of the `serial`-th sample of the endless stream.
  Place locate(int64_t serial) const;
  EpochLayout layout(int64_t epoch, LastBatch last_batch) const;
  /// Places past the end of the shard are padding, and repeat its records.
  int64_t record(Place place) const;
  /// Unique within the epoch, across shards.
  int64_t position(Place place) const { return place.index * shards() + shard_at(place.epoch); }

 private:
  int64_t shards() const { return sampling_.num_shards; }
  int64_t shard_at(int64_t epoch) const;
  int64_t shard_begin(int64_t shard) const;
  int64_t shard_size(int64_t shard) const { return shard_begin(shard + 1) - shard_begin(shard); }

  int64_t count_;
  Sampling sampling_;
  uint64_t key_;
  int batch_size_;
};

}  // namespace feedline
