// The interfaces by which an operator with no inputs tells the executor what it can supply.
#pragma once

#include <optional>

#include "feedline/batch.h"
#include "feedline/memory.h"

namespace feedline {

/// Batches whose samples are alike in size. With no member set, there are no buckets.
struct Bucketing {
  std::span<const int64_t> shapes{};   ///< A height and a width for each bucket.
  std::span<const int64_t> lengths{};  ///< The longest sample of each bucket, ascending.
  int64_t budget = 0;                  ///< The most that a batch may hold, padded to its bucket.
  std::span<const int64_t> sizes{};    ///< Of all records, in place of `RecordSource::extent`.

  bool is_used() const { return !shapes.empty() || !lengths.empty() || budget > 0; }
};

/// Which records of a data set one pipeline reads, and in what order.
struct Sampling {
  int shard_id = 0;
  int num_shards = 1;
  bool random_shuffle = false;
  bool shuffle_after_epoch = false;
  bool stick_to_shard = false;
  bool pad_last_batch = false;
  uint64_t shuffle_seed = 0;
  std::span<const double> weights{};  ///< How often each record is drawn, relative to the others.
  bool class_balanced = false;
  int64_t samples_per_epoch = 0;  ///< In all shards; 0 for as many as there are records.
  int64_t shuffle_window = 1024;  ///< For streams.
  Bucketing buckets{};

  bool shuffles() const { return random_shuffle || shuffle_after_epoch; }
  /// A shuffle that deals the shards anew each epoch has no need to move on to the next one.
  bool keeps_shard() const { return stick_to_shard || shuffle_after_epoch; }
};

/// Reads one part of a streamed data set, such as a compressed tar, from front to back. One thread
/// uses it at a time, and its calls may block.
class PartReader {
 public:
  virtual ~PartReader() = default;
  /// The next record, as `SampleContext::streamed` will give it to `run`; null at the end. An
  /// exception, which must name the file, counts as one failed sample and ends the part.
  virtual std::shared_ptr<const void> next() = 0;
  /// Bytes from which `open_part` goes on with the record that `next` would give now. They are
  /// asked for once in a window, and stored in checkpoints, so they should carry a version.
  virtual std::string bookmark() const = 0;
};

/// A data set of numbered records. The executor picks the record for each sample. All methods are
/// called after `open`, and from any thread.
class RecordSource {
 public:
  virtual ~RecordSource() = default;
  virtual int64_t record_count() const = 0;
  virtual Sampling sampling() const = 0;

  /// Tells this data set from others of its size, so that a checkpoint is not resumed on those. It
  /// must not depend on where the data set is mounted, nor change between releases.
  virtual uint64_t fingerprint() const { return 0; }
  /// The record's class, for balanced sampling. By default it throws.
  virtual int64_t label(int64_t record) const;
  /// For buckets: an image's height and width, or else the shape whose first extent is the
  /// record's length. By default it throws.
  virtual Shape extent(int64_t record) const;
  /// Where records are cheap to read only in groups: the first of each, ascending from 0. A shuffle
  /// then orders the groups, and mixes a few at a time, so that a cache of 8 groups suffices.
  virtual std::span<const int64_t> groups() const { return {}; }

  /// A source with parts is streamed: `record_count` is not asked, and `run` reads
  /// `sample.streamed<T>()`. Several parts are read at once.
  virtual int64_t part_count() const { return 0; }
  /// An empty bookmark is the part's start.
  virtual std::unique_ptr<PartReader> open_part(int64_t part, std::string_view bookmark) const;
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
