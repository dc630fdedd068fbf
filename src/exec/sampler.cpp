#include "exec/sampler.h"

#include <bit>
#include <utility>

#include "core/fail.h"
#include "feedline/random.h"

namespace feedline {
namespace {

int64_t steps_for(int64_t samples, int batch_size) {
  return (samples + batch_size - 1) / batch_size;
}

}  // namespace

int EpochLayout::size_at(int64_t index) const {
  const int64_t left = length - index;
  if (splits_last && left == batch_size) return batch_size - 1;
  return static_cast<int>(std::min<int64_t>(left, batch_size));
}

// A Feistel network over the next power of four, applied again until the result is in range. Tiny
// networks are far from uniform, hence the floor on the width.
int64_t permute(int64_t index, int64_t count, uint64_t key) {
  const int half = std::max(3, (static_cast<int>(std::bit_width(uint64_t(count - 1))) + 1) / 2);
  const uint64_t mask = (uint64_t{1} << half) - 1;
  auto value = static_cast<uint64_t>(index);
  do {
    uint64_t left = value >> half, right = value & mask;
    for (uint64_t round = 0; round < 8; ++round) {
      left = std::exchange(right, (left + mix_key(key, right << 3 | round)) & mask);
    }
    value = left << half | right;
  } while (value >= static_cast<uint64_t>(count));
  return static_cast<int64_t>(value);
}

Sampler::Sampler(int64_t record_count, const Sampling& sampling, uint64_t key, int batch_size)
    : count_(record_count), sampling_(sampling), key_(key), batch_size_(batch_size) {
  if (count_ < shards()) {
    fail_data("expected at least one sample for each of {} shards, got {} in all", shards(),
              count_);
  }
}

int64_t Sampler::shard_at(int64_t epoch) const {
  return (sampling_.shard_id + (sampling_.keeps_shard() ? 0 : epoch)) % shards();
}

int64_t Sampler::shard_begin(int64_t shard) const {
  return static_cast<int64_t>(static_cast<__int128_t>(count_) * shard / shards());
}

Place Sampler::locate(int64_t serial) const {
  if (sampling_.pad_last_batch || sampling_.keeps_shard()) {
    const int64_t length = sampling_.pad_last_batch
                               ? steps_for(longest_shard(), batch_size_) * batch_size_
                               : shard_size(sampling_.shard_id);
    return {serial / length, serial % length};
  }
  // Shard after shard, the stream walks round the whole data set.
  const int64_t walked = shard_begin(sampling_.shard_id) + serial;
  const int64_t offset = walked % count_;
  const auto shard =
      static_cast<int64_t>((static_cast<__int128_t>(offset + 1) * shards() - 1) / count_);
  return {walked / count_ * shards() + shard - sampling_.shard_id, offset - shard_begin(shard)};
}

EpochLayout Sampler::layout(int64_t epoch, LastBatch last_batch) const {
  if (last_batch == LastBatch::drop) {
    return {count_ / shards() / batch_size_ * batch_size_, batch_size_};
  }
  const int64_t steps = steps_for(longest_shard(), batch_size_);
  if (last_batch == LastBatch::pad) return {steps * batch_size_, batch_size_};
  const int64_t size = shard_size(shard_at(epoch));
  if (steps_for(size, batch_size_) == steps) return {size, batch_size_};
  // Only batches of one cannot be split; there a sample is repeated.
  return batch_size_ == 1 ? EpochLayout{steps, 1} : EpochLayout{size, batch_size_, true};
}

int64_t Sampler::record(Place place) const {
  const int64_t shard = shard_at(place.epoch);
  const int64_t size = shard_size(shard);
  int64_t index = sampling_.pad_last_batch ? std::min(place.index, size - 1) : place.index % size;
  if (sampling_.random_shuffle) {
    index = permute(index, size, mix_key(mix_key(key_, place.epoch), shard));
  }
  index += shard_begin(shard);
  // Ranks may have different seeds, so what decides a record's shard must not involve `key_`.
  if (sampling_.shuffle_after_epoch || (sampling_.random_shuffle && shards() > 1)) {
    const int64_t deal = sampling_.stick_to_shard ? 0 : place.epoch;
    index = permute(index, count_, mix_key(sampling_.shuffle_seed, deal));
  }
  return index;
}

}  // namespace feedline
