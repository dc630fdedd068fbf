// The two interfaces by which an operator with no inputs tells the executor what it can supply.
#pragma once

#include <optional>

#include "feedline/batch.h"
#include "feedline/memory.h"

namespace feedline {

/// Which records of a data set one pipeline reads, and in what order.
struct Sampling {
  int shard_id = 0;
  int num_shards = 1;
  bool random_shuffle = false;
  bool shuffle_after_epoch = false;
  bool stick_to_shard = false;
  bool pad_last_batch = false;
  uint64_t shuffle_seed = 0;
};

/// A data set of numbered records. The executor picks the record for each sample.
class RecordSource {
 public:
  virtual ~RecordSource() = default;
  virtual int64_t record_count() const = 0;
  virtual Sampling sampling() const = 0;
};

struct ProvidedBatch {
  Batch batch;
  /// For GPU data: a `cudaEvent_t` after which it may be read, or null if it is ready.
  std::shared_ptr<void> ready{};
  /// None, or for each sample why it could not be supplied (empty if it was). Such a sample only
  /// keeps its place in `batch`.
  std::vector<std::string> failures{};
  /// It was made up on demand, so there is nothing to put back.
  bool is_repeat = false;

  /// The samples [begin, end).
  ProvidedBatch part(int begin, int end) const;
};

/// A source of whole batches, whose sizes set each iteration's. Calls come under the executor's
/// lock, and must not block.
class BatchSource {
 public:
  virtual ~BatchSource() = default;
  /// `demanded` is true while the consumer waits in `run()` with nothing in flight.
  virtual bool has_batch(bool demanded) const = 0;
  virtual ProvidedBatch take_batch() = 0;
  /// Returns the batch of a cancelled iteration, or the rest of one that an epoch cut short. It is
  /// the next to be taken.
  virtual void put_back(ProvidedBatch batch) = 0;
  /// Whether `run()` should wait for a batch instead of failing.
  virtual bool is_blocking() const { return false; }
};

/// An array in the user's memory.
struct ArrayView {
  /// Without an `owner`, the memory need last only for the call that takes it.
  Tensor tensor;
  /// In bytes, for each axis; none for a dense row-major array.
  std::optional<std::array<int64_t, kMaxRank>> strides;
};

struct FeedOptions {
  Device device = Device::cpu;  ///< Where the arrays are.
  Layout layout;
  /// The stream that produces GPU arrays. With one, feeding returns without waiting for the GPU.
  std::optional<StreamHandle> stream;
  /// Overrides the input's `no_copy`.
  std::optional<bool> no_copy;
  /// Describes a batch that has no samples.
  TensorDesc like;
};

/// What an input demands of its samples. Each part may be left open.
struct InputDeclaration {
  std::optional<DType> dtype;
  std::optional<int> rank;
  Layout layout;
};

/// A `BatchSource` that users feed.
class FedSource : public BatchSource {
 public:
  virtual InputDeclaration declaration() const { return {}; }
  /// Checks a batch and copies it, to `wanted` memory if it can. Any thread may call it, with no
  /// lock held.
  virtual ProvidedBatch accept(std::span<const ArrayView> samples, const FeedOptions& options,
                               Memory wanted, int device_id) const = 0;
  virtual void push(ProvidedBatch batch) = 0;
  virtual void clear() = 0;
};

}  // namespace feedline
