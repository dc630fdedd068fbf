// The data of one iteration: every node's outputs, and which samples have failed. Frames are
// recycled, so a steady state allocates nothing for them.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>

#include "exec/arena.h"
#include "exec/checkpoint.h"
#include "exec/order/timeline.h"
#include "exec/schedule.h"

namespace feedline {

/// What all iterations of a pipeline share.
struct Blueprint {
  PipelineOptions options;
  Program program;
  Schedule schedule;
  Timeline timeline;
  bool uses_gpu;
  std::vector<NodeSignature> signature;

  int device_id() const { return std::max(options.device_id.value_or(0), 0); }
};

struct Failure {
  Error error;
  std::string source;
};

/// Thrown for a sample that needs another, which has failed.
struct PeerFailure {
  std::shared_ptr<const Failure> failure;
};

/// What a node's outputs lack of a sample. Without a shape there is no data. An `absent` sample has
/// not failed, but belongs to another branch.
enum class Loss : uint8_t { none, data, shape, absent };

class Frame;

/// One node within a frame.
class NodeRun {
 public:
  struct Edge {
    NodeRun* producer;
    int output;

    Tensor& at(int sample) const { return producer->outputs[output][sample]; }
  };

  NodeRun(Frame& frame, int index);

  /// Adds what the sample loses through its inputs, and returns all that it has lost.
  Loss settle_loss(int sample);
  void lose(int sample, Loss loss);
  /// The input whose memory a view takes.
  int viewed_input(int sample) const;
  /// Whether another sample has an input; throws if it is not there to have failed.
  bool has_peer(int sample, int input) const;
  void fail(int sample, const std::exception_ptr& thrown, Loss loss = Loss::data) noexcept;
  /// For an error that is not one sample's.
  void fail_iteration(const std::exception_ptr& thrown) noexcept;
  /// Starts to bring the sample's descriptions and state into this core's cache.
  void prefetch(int sample) const;
  /// Lists in `live` the samples that have lost nothing.
  void find_live_samples();

  const std::shared_ptr<const Source>& source(int sample) const;
  Tensor& describe(int sample, int output, const TensorDesc& desc);
  /// Gives a described output memory of its own.
  void allocate_sample(int sample, int output);
  /// Gives each contiguous output one block, for the samples in `live`.
  void allocate_blocks();
  /// Throws if an operator that makes its own outputs left one out.
  void check_outputs_made(int sample) const;

  Frame& frame;
  const int index;
  const ProgramNode& node;
  const std::vector<Placement>& placements;
  const bool reads_records;
  const bool is_mix;
  std::vector<Edge> inputs;
  std::vector<Edge> arguments;

  // By sample.
  std::vector<std::vector<Tensor>> outputs;
  std::vector<std::shared_ptr<const Source>> sources;
  std::vector<std::shared_ptr<void>> states;
  std::vector<Loss> losses;

  std::vector<SampleContext> live;
  std::shared_ptr<void> batch_state;
  /// With no sample left after the survey, `batch_state` is missing, stale or empty.
  bool lacks_survey = false;
  ProvidedBatch provided;
  bool is_redo = false;

  std::atomic<int64_t> nanoseconds = 0;
  std::atomic<int64_t> output_bytes = 0;
  std::atomic<int64_t> cpu_fallbacks = 0;
};

class Frame {
 public:
  explicit Frame(const Blueprint& blueprint);

  void begin(Slots next);
  /// Drops all data. The GPU must have finished with it.
  void clear();

  int size() const { return slots.count; }
  bool has_failures() const { return has_failures_.load(std::memory_order_relaxed); }
  int failed_count() const;
  bool has_losses() const { return has_losses_.load(std::memory_order_relaxed); }
  void note_loss();
  /// Keeps a slot's first failure. One thread at a time works on a slot.
  void fail_slot(int slot, std::shared_ptr<const Failure> failure);
  /// Keeps the first error, and stops the iteration. Thread-safe.
  void fail(const Error& cause);
  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  bool is_stopped() const { return stopped_.load(std::memory_order_relaxed); }
  std::atomic<bool>* stop_flag() { return &stopped_; }
  GpuQueue& gpu();

  const Blueprint& blueprint;
  Slots slots;
  std::deque<NodeRun> nodes;
  Arena host_arena;
  Arena pinned_arena;
  std::atomic<size_t> temporary_bytes = 0;
  std::optional<GpuQueue> queue;
  std::vector<std::shared_ptr<const Failure>> failures;  ///< By slot.
  std::optional<Error> error;

 private:
  void leave_out_other_sources(const Mixture& mixture);

  std::atomic<bool> has_failures_ = false;
  std::atomic<bool> has_losses_ = false;
  std::atomic<bool> stopped_ = false;
  std::mutex error_mutex_;
};

/// Any exception, as an `Error`.
Error to_error(const std::exception_ptr& thrown) noexcept;

}  // namespace feedline
