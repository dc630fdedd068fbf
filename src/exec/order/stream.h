// Cuts a streamed data set into batches, while a thread reads its windows ahead.
#pragma once

#include <functional>
#include <list>

#include "exec/order/windows.h"

namespace feedline {

/// All calls come under the executor's lock, except `close`.
class Stream {
 public:
  Stream(const RecordSource& source, uint64_t key, int batch_size);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  struct Taken {
    std::vector<StreamItem> items;
    Cursor end;
  };

  /// `wake` is called from the reading thread when there is more to take.
  void set_waker(std::function<void()> wake) { wake_ = std::move(wake); }
  void set_key(uint64_t key);
  const Sampling& sampling() const { return sampling_; }
  /// Known only if the epoch's length was given.
  std::optional<int64_t> steps(LastBatch last_batch) const;

  /// Whether `take` can give the batch at `begin`. If the stream is elsewhere, it starts there.
  bool is_ready(const Cursor& begin);
  /// Up to `most` samples; without `last_batch`, a batch may span two epochs. It throws if the
  /// stream cannot go on.
  Taken take(int most, std::optional<LastBatch> last_batch);
  /// Waits for the reading threads, which may be calling `wake`.
  void close();

 private:
  class Reading;

  void abandon();

  const RecordSource& source_;
  Sampling sampling_;
  uint64_t key_;
  int batch_size_;
  std::function<void()> wake_;
  Cursor position_;
  std::unique_ptr<Reading> reading_;
  /// They may be waiting for a server, so nothing waits for them until the end.
  std::list<std::unique_ptr<Reading>> abandoned_;
};

}  // namespace feedline
