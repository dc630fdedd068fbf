#include "ops/readers/reader.h"

#include <cmath>
#include <numeric>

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
  check_draws();
  check_buckets();
}

void Reader::check_draws() const {
  for (size_t i = 0; i < weights_->size(); ++i) {
    if (!((*weights_)[i] >= 0))
      fail_argument("expected `weights` of 0 or more, got {} for sample {}", (*weights_)[i], i);
  }
  const double total = std::reduce(weights_->begin(), weights_->end());
  if (weights_.given() && !std::isnormal(total)) {
    fail_argument("expected `weights` with a finite sum above 0, got {}", total);
  }
  constexpr int64_t kMost = int64_t{1} << 40;
  if (samples_per_epoch_.given() &&
      (*samples_per_epoch_ < *num_shards_ || *samples_per_epoch_ > kMost)) {
    fail_argument("expected `samples_per_epoch` from {}, one for each shard, to {}, got {}",
                  *num_shards_, kMost, *samples_per_epoch_);
  }
  if (*shuffle_window_ < 1 || *shuffle_window_ > INT32_MAX) {
    fail_argument("expected `shuffle_window` from 1 to {}, got {}", INT32_MAX, *shuffle_window_);
  }
}

void Reader::check_buckets() const {
  const auto is_positive = [](int64_t value) { return value > 0; };
  if (bucket_shapes_.given() && bucket_lengths_.given())
    fail_argument("expected `bucket_shapes` or `bucket_lengths`, got both");
  if (bucket_shapes_->size() % 2 != 0 || !std::ranges::all_of(*bucket_shapes_, is_positive)) {
    fail_argument("expected a positive height and width for each of `bucket_shapes`, got {}",
                  to_string(Value(*bucket_shapes_)));
  }
  if (!std::ranges::is_sorted(*bucket_lengths_) ||
      !std::ranges::all_of(*bucket_lengths_, is_positive)) {
    fail_argument("expected positive, ascending `bucket_lengths`, got {}",
                  to_string(Value(*bucket_lengths_)));
  }
  if (batch_budget_.given() && *batch_budget_ < 1)
    fail_argument("expected `batch_budget` of 1 or more, got {}", *batch_budget_);
  if (!sampling().buckets.is_used()) {
    if (sample_sizes_.given())
      fail_argument("expected buckets or a `batch_budget` with `sample_sizes`, got none");
  } else if (weights_.given() || *class_balanced_ || samples_per_epoch_.given() ||
             *pad_last_batch_ || *stick_to_shard_) {
    fail_argument(
        "expected buckets without `weights`, `class_balanced`, `samples_per_epoch`, "
        "`pad_last_batch` or `stick_to_shard`, got both");
  }
}

Sampling Reader::sampling() const {
  return {*shard_id_,
          *num_shards_,
          *random_shuffle_,
          *shuffle_after_epoch_,
          *stick_to_shard_,
          *pad_last_batch_,
          static_cast<uint64_t>(*shuffle_seed_),
          *weights_,
          *class_balanced_,
          *samples_per_epoch_,
          *shuffle_window_,
          {*bucket_shapes_, *bucket_lengths_, *batch_budget_, *sample_sizes_}};
}

}  // namespace feedline
