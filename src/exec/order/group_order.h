#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

namespace feedline {

/// A shuffle for records that are cheap to read only in groups: the groups are put in a random
/// order, and then the records of a few neighbours are mixed. Thread-safe.
class GroupOrder {
 public:
  GroupOrder(std::span<const int64_t> starts, int64_t record_count);

  /// The `index`-th record of the `size` that follow `begin` in the order that `deal` gives the
  /// groups. `mix` orders the records within that range.
  int64_t record(int64_t begin, int64_t size, int64_t index, uint64_t deal, uint64_t mix) const;

 private:
  /// Where each group starts once they are shuffled, and where the last ends.
  const std::vector<int64_t>& dealt_starts(uint64_t deal) const;

  std::vector<int64_t> starts_;
  mutable std::mutex mutex_;
  mutable std::deque<std::pair<uint64_t, std::vector<int64_t>>> recent_;
};

}  // namespace feedline
