#include "exec/order/buckets.h"

#include <numeric>

#include "feedline/random.h"

namespace feedline {

Buckets::Buckets(const RecordSource& source, uint64_t key, int batch_size)
    : sampling_(source.sampling()),
      key_(key),
      buckets_(fill_buckets(source, batch_size)),
      cuts_{make_cut(LastBatch::partial), make_cut(LastBatch::drop), make_cut(LastBatch::pad)} {}

Buckets::Cut Buckets::make_cut(LastBatch last_batch) const {
  std::vector<int64_t> counts;
  for (const Bucket& bucket : buckets_) {
    const int64_t size = std::ssize(bucket.records);
    counts.push_back(last_batch == LastBatch::drop ? size / bucket.batch_size
                                                   : divide_up(size, bucket.batch_size));
  }
  // So that every shard has a batch in the last step, the fullest buckets are cut finer.
  const auto fullness = [&](size_t b) {
    return static_cast<double>(buckets_[b].records.size()) / static_cast<double>(counts[b]);
  };
  int64_t total = std::reduce(counts.begin(), counts.end());
  for (; last_batch != LastBatch::drop && total % sampling_.num_shards != 0; ++total) {
    size_t fullest = 0;
    for (size_t b = 1; b < counts.size(); ++b) {
      if (fullness(b) > fullness(fullest)) fullest = b;
    }
    ++counts[fullest];
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return {std::move(counts), total / sampling_.num_shards};
}

Buckets::Drawn Buckets::batch(int64_t epoch, int64_t step, LastBatch last_batch) const {
  const std::vector<int64_t>& ends = cut(last_batch).ends;
  const bool is_own = sampling_.random_shuffle && sampling_.num_shards == 1;
  const uint64_t key = mix_key(is_own ? key_ : sampling_.shuffle_seed, epoch);
  int64_t number = step * sampling_.num_shards + sampling_.shard_id;
  if (sampling_.shuffles()) number = permute(number, ends.back(), key);

  const auto which = std::ranges::upper_bound(ends, number) - ends.begin();
  const Bucket& bucket = buckets_[which];
  const int64_t first = which == 0 ? 0 : ends[which - 1];
  const int64_t count = ends[which] - first, size = std::ssize(bucket.records);
  number -= first;
  int64_t begin = number * bucket.batch_size, end = begin + bucket.batch_size;
  if (last_batch == LastBatch::partial && count > divide_up(size, bucket.batch_size)) {
    const auto spread = static_cast<__int128_t>(std::max(size, count));
    begin = static_cast<int64_t>(spread * number / count);
    end = static_cast<int64_t>(spread * (number + 1) / count);
  } else if (last_batch == LastBatch::partial) {
    end = std::min(end, size);
  }

  Drawn drawn{bucket.size};
  for (int64_t i = begin; i < end; ++i) {
    const int64_t member =
        sampling_.shuffles() ? permute(i % size, size, mix_key(key, which)) : i % size;
    drawn.records.push_back(bucket.records[member]);
  }
  return drawn;
}

}  // namespace feedline
