// Reads a streamed data set one shuffled window at a time. The parts are dealt to a few lanes, and
// each lane gives a window an equal number of records, so the order does not depend on timing.
#pragma once

#include <atomic>
#include <exception>

#include "exec/order/epoch.h"
#include "feedline/source.h"

namespace feedline {

struct StreamItem {
  std::shared_ptr<const void> record;
  /// In place of a record. ThreadSanitizer follows this count of references, but not the runtime's.
  std::shared_ptr<const std::exception_ptr> error{};
  Place place{};
  std::shared_ptr<const std::string> bookmark{};  ///< Of the start of its window.
};

struct StreamWindow {
  int64_t epoch = 0;
  std::vector<StreamItem> items{};
  /// With the epoch's last window: its samples in all shards.
  std::optional<int64_t> total{};
};

class WindowReader {
 public:
  /// Without a bookmark it begins with the epoch. `stop` makes `next` return early.
  WindowReader(const RecordSource& source, uint64_t key, int64_t epoch, const std::string* bookmark,
               const std::atomic<bool>& stop);

  /// The samples of one shard in a window.
  static int64_t window_size(const Sampling& sampling);
  /// One shard's share of `total` samples.
  static int64_t shard_size(const Sampling& sampling, int64_t total);
  StreamWindow next();

 private:
  struct Lane {
    int64_t turn = 0;        // The place of its part in `parts_`.
    std::string bookmark{};  // Until the part is open.
    std::unique_ptr<PartReader> reader{};
    std::vector<StreamItem> kept{};
    std::vector<StreamItem> undealt{};  // Too few to give each shard one.
    int64_t count = 0;
  };

  void begin_pass();
  std::optional<StreamItem> read_one(Lane& lane) const;
  void fill(Lane& lane) const;
  std::vector<StreamItem> read_lanes();
  std::string bookmark() const;

  const RecordSource& source_;
  const Sampling sampling_;
  const uint64_t key_;
  const std::atomic<bool>& stop_;
  /// The shards among which each part's records are dealt: all, or only this one.
  const int sharers_;

  int64_t epoch_;
  int64_t given_ = 0;  // To this shard, in the epoch.
  int64_t read_ = 0;   // In this pass over the parts; an epoch of a given length may need several.
  std::vector<int64_t> parts_;
  std::vector<Lane> lanes_;
};

}  // namespace feedline
