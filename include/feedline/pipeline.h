#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "feedline/batch.h"
#include "feedline/error.h"
#include "feedline/graph.h"
#include "feedline/source.h"

namespace feedline {

enum class OnError : int8_t {
  raise,
  skip,     ///< A sample that fails leaves every output of its batch.
  replace,  ///< A good sample is repeated in its place.
};

/// What becomes of the end of an epoch that does not fill a batch.
enum class LastBatch : int8_t { partial, drop, pad };

struct PipelineOptions {
  int batch_size = 1;              ///< The largest batch.
  int num_threads = 0;             ///< 0 for one on each core that the process may use.
  std::optional<int> device_id{};  ///< None for the current GPU; negative to forbid GPU operators.
  std::optional<uint64_t> seed{};  ///< None for an unpredictable one.
  int prefetch_depth = 2;
  OnError on_error = OnError::raise;
  bool optimize = true;
  /// Unless errors are raised: `run` throws once a larger share of recent samples has failed,
  /// judged after 100 samples, or a whole epoch has. 1 for no limit.
  double max_failure_share = 0.5;
  std::vector<std::string> output_names{};  ///< None, or one for each output.
};

/// A graph and its options, which is all that a serialized pipeline holds.
struct PipelineDefinition {
  Graph graph;
  PipelineOptions options;
};

std::string serialize(const PipelineDefinition& definition);
PipelineDefinition deserialize(std::string_view bytes);

struct SkippedSample {
  std::string source;
  std::string reason;
};

/// One iteration's results. The batches are contiguous, complete, and the user's to keep.
struct Outputs {
  std::vector<Batch> batches;
  std::vector<SkippedSample> skipped;
};

/// Where a pipeline stands; with its seed, this decides all later batches.
struct Cursor {
  int64_t epoch = 0;
  int64_t offset = 0;  ///< Samples since the epoch, or the endless stream, began.
  /// Spares a streamed reader from reading its epoch again up to `offset`.
  std::shared_ptr<const std::string> bookmark{};

  friend bool operator==(const Cursor& a, const Cursor& b) {
    return a.epoch == b.epoch && a.offset == b.offset;
  }
};

struct InputInfo : InputDeclaration {
  std::string name;
  Device device = Device::cpu;
};

struct ReaderInfo {
  std::string name;
  int64_t record_count =
      0;  ///< The samples of an epoch in all shards; -1 if a stream does not tell.
  Sampling sampling;
};

struct OperatorStats {
  std::string name;
  Device device = Device::cpu;
  double host_seconds = 0;  ///< Summed over threads.
  int64_t output_bytes = 0;
  int64_t cpu_fallbacks = 0;
};

/// Totals over the iterations that were handed out.
struct PipelineStats {
  int64_t batches = 0;
  int64_t samples = 0;
  int64_t skipped = 0;
  double consumer_wait_seconds = 0;  ///< Spent in `run`, waiting for a batch.
  double gpu_wait_seconds = 0;       ///< Spent by iterations, waiting for their GPU work.
  std::vector<OperatorStats> operators;
};

/// Runs a graph ahead of its consumer. Nothing runs before the first `prefetch`, `wait_for` or
/// `run`. Any thread may feed it; one thread at a time takes its outputs.
class Pipeline {
 public:
  /// Checks and optimizes the graph, and opens its readers.
  Pipeline(const Graph& graph, const PipelineOptions& options);
  /// Cancels the work in flight. Outputs stay valid.
  ~Pipeline();
  Pipeline(Pipeline&&) noexcept;
  Pipeline& operator=(Pipeline&&) noexcept;

  /// With the seed and the number of threads filled in.
  const PipelineOptions& options() const;
  std::vector<Device> output_devices() const;
  std::vector<std::string> input_names() const;
  std::vector<InputInfo> inputs() const;
  std::vector<ReaderInfo> readers() const;

  /// Queues a batch for an input, without waiting for the pipeline.
  void feed(std::string_view input, std::span<const ArrayView> samples,
            const FeedOptions& options = {});
  /// The two halves of `feed`, for queuing several inputs only if all of them are right.
  ProvidedBatch accept(std::string_view input, std::span<const ArrayView> samples,
                       const FeedOptions& options = {}) const;
  void push(std::string_view input, ProvidedBatch batch);
  /// Cancels the work in flight, and drops the batches that an input has queued.
  void clear_input(std::string_view input);

  /// Starts the iterations for which there is input, and tells at once whether any is under way.
  bool prefetch();
  /// Whether `run` can now return or throw without waiting.
  bool wait_for(std::chrono::nanoseconds timeout);
  /// The next iteration. An error belongs to its iteration: the pipeline goes on working.
  Outputs run();
  /// Drops the work in flight, which is done again when it is next asked for. Nothing is lost.
  void cancel();

  /// Makes this one of `world_size` like pipelines that deal out one order of unsharded readers, a
  /// step at a time. The order depends on `shuffle_seed` and not on the seed. Cursors then count
  /// the samples of all ranks, and any rank's checkpoint serves any rank of any world and batch
  /// size. It must come before anything is handed out.
  void share_order(int rank, int world_size);
  /// Ends batches where the first reader's epochs end, instead of an endless stream of full ones.
  void use_epochs(LastBatch last_batch);
  /// The number of batches in an epoch, if a reader alone decides it, or has too few for one.
  std::optional<int64_t> epoch_steps(LastBatch last_batch) const;
  /// Just after the last iteration that was handed out.
  Cursor cursor() const;
  /// How many samples that iteration began with. Where an epoch had no room for all of a fed batch,
  /// the rest is the next to be taken.
  int last_size() const;
  /// Continues from `cursor`. Cancels the work in flight, unless the pipeline is already there.
  void seek(const Cursor& cursor);
  /// The cursor and the seed, with what `restore` needs to recognize the graph and its data sets.
  /// Batches that were fed are not in it.
  std::string checkpoint() const;
  /// Continues from a checkpoint, taking its seed. Throws, with the reason, if it is of another
  /// graph, data set, shard or batch size.
  void restore(std::string_view checkpoint);

  /// The graph as optimized.
  std::string explain() const;
  PipelineStats stats() const;

 private:
  std::unique_ptr<class Executor> executor_;
};

}  // namespace feedline
