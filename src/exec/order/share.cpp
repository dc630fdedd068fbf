#include "exec/order/share.h"

#include "exec/order/epoch.h"

namespace feedline {

Share::Step Share::step(int64_t left, int size, LastBatch last_batch) const {
  const int64_t full = int64_t{size} * world_size;
  int64_t taken = full;
  if (last_batch == LastBatch::partial) {
    // The step before the last leaves one item for each rank, if it can spare them.
    const bool leaves_too_few = left > full && left - full < world_size && size > 1;
    taken = leaves_too_few ? left - world_size : std::min(left, full);
  } else if (last_batch == LastBatch::drop && left < full) {
    taken = 0;
  }
  const auto start = [&](int64_t of_rank) { return divide_up(taken * of_rank, world_size); };
  return {start(rank), static_cast<int>(start(rank + 1) - start(rank)), taken,
          left - taken < (last_batch == LastBatch::drop ? full : 1)};
}

int64_t Share::steps(int64_t items, int size, LastBatch last_batch) const {
  const int64_t full = int64_t{size} * world_size;
  return last_batch == LastBatch::drop ? items / full : divide_up(items, full);
}

}  // namespace feedline
