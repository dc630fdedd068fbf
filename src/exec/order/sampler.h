// Which record each sample reads. Everything is a function of counters, so any position is reached
// in constant time.
#pragma once

#include "exec/order/epoch.h"
#include "exec/order/group_order.h"
#include "exec/order/weighted_draws.h"
#include "feedline/source.h"

namespace feedline {

class Sampler {
 public:
  /// Throws unless every shard has a sample.
  Sampler(int64_t record_count, const Sampling& sampling, uint64_t key, int batch_size);
  /// With the source's weights, classes and groups.
  Sampler(const RecordSource& source, uint64_t key, int batch_size);

  void set_key(uint64_t key) { key_ = key; }
  /// The samples of an epoch, in all shards.
  int64_t sample_count() const { return count_; }
  /// Whether those are draws, and not each record once.
  bool draws() const { return draws_.has_value(); }
  const Sampling& sampling() const { return sampling_; }
  int64_t longest_shard() const { return divide_up(count_, shards()); }

  /// The place of the `serial`-th sample of the endless stream.
  Place locate(int64_t serial) const;
  EpochLayout layout(int64_t epoch, LastBatch last_batch) const;
  /// Places past the end of the shard are padding, and repeat its records.
  int64_t record(Place place) const;
  /// Unique within the epoch, across shards.
  int64_t position(Place place) const { return place.index * shards() + shard_at(place.epoch); }

 private:
  int shards() const { return sampling_.num_shards; }
  int64_t shard_at(int64_t epoch) const;
  int64_t shard_begin(int64_t shard) const;
  int64_t shard_size(int64_t shard) const { return shard_begin(shard + 1) - shard_begin(shard); }
  int64_t shuffled(int64_t index, int64_t epoch, int64_t shard) const;

  int64_t count_;
  Sampling sampling_;
  uint64_t key_;
  int batch_size_;
  std::optional<WeightedDraws> draws_;
  std::unique_ptr<GroupOrder> groups_;
};

}  // namespace feedline
