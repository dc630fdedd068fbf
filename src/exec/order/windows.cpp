#include "exec/order/windows.h"

#include "core/fail.h"
#include "core/helper_thread.h"
#include "feedline/random.h"
#include "graph/wire.h"

namespace feedline {
namespace {

// These decide the order of samples, so stored checkpoints depend on them.
constexpr int64_t kShuffledLanes = 8;
constexpr int64_t kUnshuffledWindow = 64;

// Shards can read parts of their own only if the epoch's length is given: nothing else could keep
// them in step.
int count_sharers(const RecordSource& source) {
  const Sampling sampling = source.sampling();
  const bool has_own_parts =
      sampling.samples_per_epoch > 0 && source.part_count() >= sampling.num_shards;
  return has_own_parts ? 1 : sampling.num_shards;
}

}  // namespace

WindowReader::WindowReader(const RecordSource& source, uint64_t key, int64_t epoch,
                           const std::string* bookmark, const std::atomic<bool>& stop)
    : source_(source),
      sampling_(source.sampling()),
      key_(key),
      stop_(stop),
      sharers_(count_sharers(source)),
      epoch_(epoch) {
  if (bookmark == nullptr) {
    begin_pass();
    return;
  }
  WireReader in(*bookmark, "stream's bookmark");
  begin_pass();
  given_ = in.get_tally();
  read_ = in.get_tally();
  for (Lane& lane : lanes_) {
    lane.turn = in.get_tally();
    lane.bookmark = in.get<std::string>();
  }
  if (!in.at_end()) in.fail_damaged();
}

std::string WindowReader::bookmark() const {
  WireWriter out;
  out.put(given_);
  out.put(read_);
  for (const Lane& lane : lanes_) {
    out.put(lane.turn);
    out.put(lane.reader ? lane.reader->bookmark() : lane.bookmark);
  }
  return std::move(out.bytes());
}

int64_t WindowReader::window_size(const Sampling& sampling) {
  return sampling.shuffles() ? sampling.shuffle_window : kUnshuffledWindow;
}

int64_t WindowReader::shard_size(const Sampling& sampling, int64_t total) {
  return (total + sampling.num_shards - 1 - sampling.shard_id) / sampling.num_shards;
}

void WindowReader::begin_pass() {
  const int64_t count = source_.part_count();
  const int owners = sampling_.num_shards / sharers_;
  const bool is_own = sampling_.random_shuffle && sampling_.num_shards == 1;
  const bool sticks = sampling_.stick_to_shard && !is_own;
  const uint64_t key = mix_key(is_own ? key_ : sampling_.shuffle_seed, sticks ? 0 : epoch_);
  parts_.clear();
  for (int64_t i = sampling_.shard_id % owners; i < count; i += owners) {
    parts_.push_back(sampling_.shuffles() ? permute(i, count, key) : i);
  }
  lanes_ =
      std::vector<Lane>(sampling_.shuffles() ? std::min(std::ssize(parts_), kShuffledLanes) : 1);
  for (int64_t lane = 0; lane < std::ssize(lanes_); ++lane) lanes_[lane].turn = lane;
  read_ = 0;
}

std::optional<StreamItem> WindowReader::read_one(Lane& lane) const {
  while (lane.turn < std::ssize(parts_) && !stop_) {
    std::exception_ptr error;
    try {
      if (!lane.reader) lane.reader = source_.open_part(parts_[lane.turn], lane.bookmark);
      if (auto record = lane.reader->next()) return StreamItem{std::move(record)};
    } catch (const Error& thrown) {
      // The rest of a part is given up for its own faults, but not for the machine's.
      if (thrown.kind() == ErrorKind::out_of_memory) throw;
      error = std::current_exception();
    } catch (const std::bad_alloc&) {
      throw;
    } catch (...) {
      error = std::current_exception();
    }
    lane.reader.reset();
    lane.bookmark.clear();
    lane.turn += std::ssize(lanes_);
    if (error) return StreamItem{nullptr, std::make_shared<std::exception_ptr>(std::move(error))};
  }
  return std::nullopt;
}

void WindowReader::fill(Lane& lane) const {
  const int64_t quota = divide_up(window_size(sampling_), std::ssize(lanes_)) * sharers_;
  for (lane.count = 0; lane.count < quota; ++lane.count) {
    std::optional<StreamItem> item = read_one(lane);
    if (!item) return;
    lane.undealt.push_back(std::move(*item));
    if (std::ssize(lane.undealt) < sharers_) continue;
    lane.kept.push_back(std::move(lane.undealt[sampling_.shard_id % sharers_]));
    lane.undealt.clear();
  }
}

std::vector<StreamItem> WindowReader::read_lanes() {
  std::vector<std::future<void>> others;
  for (size_t i = 1; i < lanes_.size(); ++i) {
    others.push_back(start_helper([this, i] { fill(lanes_[i]); }));
  }
  fill(lanes_[0]);
  for (auto& other : others) other.get();

  std::vector<StreamItem> items;
  for (Lane& lane : lanes_) {
    std::ranges::move(lane.kept, std::back_inserter(items));
    read_ += lane.count - std::ssize(lane.undealt);
    for (StreamItem& item : lane.undealt) {
      if (read_++ % sharers_ == sampling_.shard_id % sharers_) items.push_back(std::move(item));
    }
    lane.kept.clear();
    lane.undealt.clear();
  }
  return items;
}

StreamWindow WindowReader::next() {
  const auto start = std::make_shared<const std::string>(bookmark());
  std::vector<StreamItem> items = read_lanes();
  const bool ends_pass = std::ranges::all_of(
      lanes_, [&](const Lane& lane) { return lane.turn >= std::ssize(parts_); });
  if (ends_pass && read_ < sharers_) {
    for (const StreamItem& item : items) {
      if (item.error) std::rethrow_exception(*item.error);
    }
    fail_data("expected at least one sample for each of {} shards, got {} in {} files",
              sampling_.num_shards, read_, parts_.size());
  }

  StreamWindow window{epoch_};
  int64_t count = std::ssize(items);
  if (const int64_t total = sampling_.samples_per_epoch; total > 0) {
    const int64_t left = shard_size(sampling_, total) - given_;
    if (count >= left) window.total = total;
    count = std::min(count, left);
  } else if (ends_pass) {
    window.total = read_;
  }
  const uint64_t key =
      mix_key(mix_key(sampling_.random_shuffle ? key_ : sampling_.shuffle_seed, epoch_), given_);
  for (int64_t i = 0; i < count; ++i) {
    StreamItem& item = items[sampling_.shuffles() ? permute(i, std::ssize(items), key) : i];
    item.place = {epoch_, given_++};
    item.bookmark = start;
    window.items.push_back(std::move(item));
  }

  if (window.total) {
    ++epoch_;
    given_ = 0;
    begin_pass();
  } else if (ends_pass) {
    begin_pass();
  }
  return window;
}

}  // namespace feedline
