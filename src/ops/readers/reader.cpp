#include "ops/readers/reader.h"

#include "core/fail.h"

namespace feedline {

void Reader::configure(const NodeSetup&) {
  if (*num_shards_ < 1) fail_argument("expected `num_shards` of 1 or more, got {}", *num_shards_);
  if (*shard_id_ < 0 || *shard_id_ >= *num_shards_) {
    fail_argument("expected `shard_id` from 0 to {}, got {}", *num_shards_ - 1, *shard_id_);
  }
  if (*shuffle_after_epoch_ && (*random_shuffle_ || *stick_to_shard_)) {
    fail_argument("expected `shuffle_after_epoch` or `{}`, got both",
                  *random_shuffle_ ? random_shuffle_.name() : stick_to_shard_.name());
  }
}

Sampling Reader::sampling() const {
  return {*shard_id_,
          *num_shards_,
          *random_shuffle_,
          *shuffle_after_epoch_,
          *stick_to_shard_,
          *pad_last_batch_,
          static_cast<uint64_t>(*shuffle_seed_)};
}

}  // namespace feedline
