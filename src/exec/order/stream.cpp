#include "exec/order/stream.h"

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "core/cancellation.h"
#include "core/fail.h"

namespace feedline {

/// One run of the reading thread, from one position.
class Stream::Reading {
 public:
  Reading(const Stream& stream, const Cursor& begin) : stream_(stream) {
    try {
      thread_ = std::thread([this, begin, key = stream.key_] { read(begin, key); });
      pthread_setname_np(thread_.native_handle(), "feedline-stream");
    } catch (const std::system_error& error) {
      fault_ = std::make_exception_ptr(Error(
          ErrorKind::out_of_memory, fmt::format("could not start a thread: {}", error.what())));
      has_ended_ = true;
    }
  }
  ~Reading() {
    stop();
    if (thread_.joinable()) thread_.join();
  }
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  void stop() {
    const std::lock_guard lock(mutex_);
    is_stopped_ = true;
    ready_.clear();
    has_room_.notify_one();
  }
  bool has_ended() const { return has_ended_; }

  bool is_ready() const {
    const std::lock_guard lock(mutex_);
    return fault_ || std::ssize(ready_) >= lookahead();
  }

  Taken take(const Cursor& begin, int most, std::optional<LastBatch> last_batch) {
    const std::lock_guard lock(mutex_);
    if (std::ssize(ready_) < lookahead()) std::rethrow_exception(fault_);
    has_room_.notify_one();
    totals_.erase(totals_.begin(), totals_.lower_bound(begin.epoch));
    const auto total = totals_.find(begin.epoch);
    if (last_batch && total != totals_.end())
      return take_from_ended(begin, most, total->second, *last_batch);
    Taken taken{{}, begin};
    for (int i = 0; i < most; ++i) {
      taken.items.push_back(pop());
      taken.end = {last_.place.epoch, last_.place.index + 1, last_.bookmark};
    }
    return taken;
  }

 private:
  // With this many samples of an epoch left, no shard's next batch is its last.
  int64_t lookahead() const { return 2 * int64_t{stream_.batch_size_} + 1; }

  const StreamItem& pop() {
    last_ = std::move(ready_.front());
    ready_.pop_front();
    return last_;
  }

  Taken take_from_ended(const Cursor& begin, int most, int64_t total, LastBatch last_batch) {
    const Sampling& sampling = stream_.sampling_;
    const int64_t size = WindowReader::shard_size(sampling, total);
    const auto layout =
        EpochLayout::of(size, total, sampling.num_shards, stream_.batch_size_, last_batch);
    if (layout.length == 0 && last_batch == LastBatch::drop) {
      fail_data(
          R"(expected a batch of {} in each shard for last_batch="drop", got {} samples in all)",
          stream_.batch_size_, total);
    }
    if (begin.offset >= layout.length) {
      fail_data("expected more than {} samples in each shard's epoch, got {} in whole batches",
                begin.offset, layout.length);
    }
    if (begin.offset >= size && !last_.record && !last_.error) {
      fail_data("expected a stream's bookmark from before its last sample, got one from after it");
    }
    const int64_t end = begin.offset + std::min(most, layout.size_at(begin.offset));
    Taken taken;
    for (int64_t index = begin.offset; index < end; ++index) {
      taken.items.emplace_back(index < size ? pop() : last_).place.index = index;
    }
    taken.end =
        end < layout.length ? Cursor{begin.epoch, end, last_.bookmark} : Cursor{begin.epoch + 1, 0};
    while (end == layout.length && !ready_.empty() && ready_.front().place.epoch == begin.epoch)
      pop();
    return taken;
  }

  void read(const Cursor& begin, uint64_t key) {
    const CancellationScope scope(&is_stopped_);
    try {
      WindowReader windows(stream_.source_, key, begin.epoch, begin.bookmark.get(), is_stopped_);
      while (add(windows.next(), begin)) {
      }
    } catch (...) {
      const std::lock_guard lock(mutex_);
      fault_ = std::current_exception();
    }
    if (!is_stopped_) stream_.wake_();
    has_ended_ = true;
  }

  // Returns once there is room for another window, and tells whether one is wanted.
  bool add(StreamWindow window, const Cursor& begin) {
    std::unique_lock lock(mutex_);
    if (is_stopped_) return false;
    if (window.total) totals_[window.epoch] = *window.total;
    for (StreamItem& item : window.items) {
      const bool was_handed_out = window.epoch == begin.epoch && item.place.index < begin.offset;
      (was_handed_out ? last_ : ready_.emplace_back()) = std::move(item);
    }
    lock.unlock();
    stream_.wake_();
    lock.lock();
    has_room_.wait(lock, [&] {
      // A data set smaller than a window is not read over and over to fill one.
      const int64_t spare = totals_.size() > 1 ? 0 : WindowReader::window_size(stream_.sampling_);
      return is_stopped_ || std::ssize(ready_) < lookahead() + spare;
    });
    return !is_stopped_;
  }

  const Stream& stream_;
  mutable std::mutex mutex_;
  std::condition_variable has_room_;
  std::deque<StreamItem> ready_;
  StreamItem last_;                    // Padding repeats it.
  std::map<int64_t, int64_t> totals_;  // Of the epochs that were read to their end.
  std::exception_ptr fault_;
  std::atomic<bool> is_stopped_ = false;
  std::atomic<bool> has_ended_ = false;
  std::thread thread_;
};

Stream::Stream(const RecordSource& source, uint64_t key, int batch_size)
    : source_(source), sampling_(source.sampling()), key_(key), batch_size_(batch_size) {
  if (!sampling_.weights.empty() || sampling_.class_balanced || sampling_.buckets.is_used()) {
    fail_argument(
        "expected files that can be read in any order for weights, classes or buckets, got a "
        "stream; use plain files or index files");
  }
}

Stream::~Stream() = default;

void Stream::set_key(uint64_t key) {
  abandon();
  key_ = key;
}

std::optional<int64_t> Stream::steps(LastBatch last_batch) const {
  const int64_t total = sampling_.samples_per_epoch;
  if (total == 0) return std::nullopt;
  return EpochLayout::of(WindowReader::shard_size(sampling_, total), total, sampling_.num_shards,
                         batch_size_, last_batch)
      .steps();
}

void Stream::abandon() {
  abandoned_.remove_if([](const auto& reading) { return reading->has_ended(); });
  if (!reading_) return;
  reading_->stop();
  abandoned_.push_back(std::move(reading_));
}

bool Stream::is_ready(const Cursor& begin) {
  if (begin != position_) abandon();
  position_ = begin;
  if (!reading_) reading_ = std::make_unique<Reading>(*this, begin);
  return reading_->is_ready();
}

Stream::Taken Stream::take(int most, std::optional<LastBatch> last_batch) {
  try {
    Taken taken = reading_->take(position_, most, last_batch);
    position_ = taken.end;
    return taken;
  } catch (const std::exception& error) {
    // Once the machine has recovered, a new thread goes on from the same position.
    const auto* own = dynamic_cast<const Error*>(&error);
    if (own == nullptr || own->kind() == ErrorKind::out_of_memory) abandon();
    throw;
  }
}

void Stream::close() {
  abandon();
  abandoned_.clear();
}

}  // namespace feedline
