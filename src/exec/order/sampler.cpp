#include "exec/order/sampler.h"

#include "core/fail.h"
#include "feedline/random.h"

namespace feedline {

Sampler::Sampler(int64_t record_count, const Sampling& sampling, uint64_t key, int batch_size)
    : count_(sampling.samples_per_epoch > 0 ? sampling.samples_per_epoch : record_count),
      sampling_(sampling),
      key_(key),
      batch_size_(batch_size) {
  if (count_ < shards() || record_count == 0) {
    fail_data("expected at least one sample for each of {} shards, got {} in all", shards(),
              std::min(count_, record_count));
  }
}

Sampler::Sampler(const RecordSource& source, uint64_t key, int batch_size)
    : Sampler(source.record_count(), source.sampling(), key, batch_size) {
  if (!sampling_.weights.empty() || sampling_.class_balanced || count_ != source.record_count()) {
    draws_.emplace(source, count_);
    // The draws come in order of record, so they need a shuffle.
    sampling_.random_shuffle = !sampling_.shuffle_after_epoch;
  } else if (!source.groups().empty() && sampling_.shuffles()) {
    groups_ = std::make_unique<GroupOrder>(source.groups(), count_);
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
                               ? divide_up(longest_shard(), batch_size_) * batch_size_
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
  return EpochLayout::of(shard_size(shard_at(epoch)), count_, shards(), batch_size_, last_batch);
}

int64_t Sampler::record(Place place) const {
  const int64_t shard = shard_at(place.epoch);
  const int64_t size = shard_size(shard);
  const int64_t index =
      sampling_.pad_last_batch ? std::min(place.index, size - 1) : place.index % size;
  const int64_t sample = shuffled(index, place.epoch, shard);
  if (!draws_) return sample;
  return draws_->record(sample, mix_key(mix_key(sampling_.shuffle_seed, place.epoch), count_));
}

// Ranks may have different seeds, so what decides a record's shard must not involve `key_`.
int64_t Sampler::shuffled(int64_t index, int64_t epoch, int64_t shard) const {
  if (!sampling_.shuffles()) return shard_begin(shard) + index;
  const uint64_t deal = mix_key(sampling_.shuffle_seed, sampling_.stick_to_shard ? 0 : epoch);
  const uint64_t own = sampling_.random_shuffle ? mix_key(mix_key(key_, epoch), shard) : deal;
  const bool is_dealt = sampling_.shuffle_after_epoch || shards() > 1;
  if (groups_) {
    return groups_->record(shard_begin(shard), shard_size(shard), index, is_dealt ? deal : own,
                           own);
  }
  if (sampling_.random_shuffle) index = permute(index, shard_size(shard), own);
  index += shard_begin(shard);
  return is_dealt ? permute(index, count_, deal) : index;
}

}  // namespace feedline
