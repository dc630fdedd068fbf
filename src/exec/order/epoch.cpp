#include "exec/order/epoch.h"

#include <bit>
#include <utility>

#include "feedline/random.h"

namespace feedline {

EpochLayout EpochLayout::of(int64_t size, int64_t total, int shards, int batch_size,
                            LastBatch last_batch) {
  if (last_batch == LastBatch::drop) return {total / shards / batch_size * batch_size, batch_size};
  const int64_t steps = divide_up(divide_up(total, shards), batch_size);
  if (last_batch == LastBatch::pad) return {steps * batch_size, batch_size};
  if (divide_up(size, batch_size) == steps) return {size, batch_size};
  // Only batches of one cannot be split; there a sample is repeated.
  return batch_size == 1 ? EpochLayout{steps, 1} : EpochLayout{size, batch_size, true};
}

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

}  // namespace feedline
