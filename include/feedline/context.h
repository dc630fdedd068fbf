// What the executor shows an operator of the iteration in progress.
#pragma once

#include <exception>
#include <memory>
#include <span>

#include "feedline/batch.h"
#include "feedline/gpu_queue.h"
#include "feedline/memory.h"
#include "feedline/random.h"

namespace feedline {

class NodeRun;
class Operator;
struct ProvidedBatch;

/// One operator's work on one sample. Cheap to copy.
class SampleContext {
 public:
  SampleContext(NodeRun& run, int index) : run_(&run), index_(index) {}

  /// The sample's place in the batch.
  int index() const { return index_; }
  int batch_size() const;
  int input_count() const;
  /// While planning, `data` is valid only for `parameter` and `encoded` inputs.
  const Tensor& input(int input = 0) const;
  /// While planning, `data` is null.
  const Tensor& output(int output = 0) const;

  /// For `sees_batch()` operators: an input of another sample. If that sample has failed, this
  /// throws, and this one fails with it. On the GPU, ask again in each `launch`.
  const Tensor& peer_input(int index, int input = 0) const;
  /// For `merges()` operators: the input that has this sample.
  int merged_input() const;

  /// For `plan`: the outputs lack this sample, so that no consumer sees it before a merge.
  void leave_out() const;
  /// For `plan`: states what an output will be.
  void plan_output(const TensorDesc& desc, int output = 0) const;
  /// For `computed` and `whole_batch` operators: makes a CPU output, in the kind of memory that
  /// its consumers want.
  Tensor& allocate_output(const TensorDesc& desc, int output = 0) const;
  /// For `computed` and `whole_batch` operators: makes an output a view of existing memory.
  void set_output(Tensor tensor, int output = 0) const;
  /// Names the file that the sample comes from, for its outputs and for errors.
  const Source& set_source(Source source) const;

  /// Host or pinned memory that lasts until the iteration ends.
  std::byte* temporary(Memory memory, size_t bytes) const;
  /// Storage that carries this sample's plan to the later steps. An operator uses one `T`. It is
  /// reused, so it may hold an earlier sample's values and must not keep buffers alive.
  template <class T>
  T& state() const {
    std::shared_ptr<void>& held = state_holder();
    if (!held) held = std::make_shared<T>();
    return *static_cast<T*>(held.get());
  }

  /// What `survey` kept in `BatchContext::state`.
  template <class T>
  const T& batch_state() const {
    return *static_cast<const T*>(batch_state_holder().get());
  }

  /// The same draws at every call, for operators registered as `random()`.
  RandomStream random() const;
  /// For a `RecordSource`: the record to read.
  int64_t record() const;
  /// For a streamed `RecordSource`: what its `PartReader` gave. Throws what that threw.
  template <class T>
  const T& streamed() const {
    return *static_cast<const T*>(streamed_record());
  }
  /// The size of the bucket that the batch was drawn from; empty if there are no buckets.
  Shape bucket() const;
  /// Counts, for `stats()`, a sample that a GPU operator left to the CPU.
  void note_cpu_fallback() const;

  /// The same sample at the operator that produces an input.
  SampleContext producer(int input) const;
  const Operator& op() const;
  const Tensor& argument(int input) const;

 private:
  friend class BatchContext;
  std::shared_ptr<void>& state_holder() const;
  std::shared_ptr<void>& batch_state_holder() const;
  const void* streamed_record() const;

  NodeRun* run_;
  int index_;
};

/// One operator's work on a whole batch.
class BatchContext {
 public:
  explicit BatchContext(NodeRun& run) : run_(&run) {}

  /// The iteration's batch size, failed samples included.
  int size() const;
  /// The live samples: those that have not failed, and are in this branch. There may be none.
  std::span<const SampleContext> samples() const;
  /// Any sample, for operators that cross samples.
  SampleContext sample(int index) const { return {*run_, index}; }
  /// Makes `to` fail if input `input` of sample `from` has failed, and tells whether it did.
  bool inherit_failure(const SampleContext& to, int from, int input = 0) const;

  /// Calls `body` for each of `samples()`; an exception fails only that sample.
  template <class Body>
  void for_each(const Body& body) const {
    for (const SampleContext& sample : samples()) {
      try {
        body(sample);
      } catch (...) {
        fail(sample, std::current_exception());
      }
    }
  }
  void fail(const SampleContext& sample, const std::exception_ptr& error) const;

  /// Storage for `survey`. Like a sample's, it may hold an earlier iteration's values.
  template <class T>
  T& state() const {
    std::shared_ptr<void>& held = sample(0).batch_state_holder();
    if (!held) held = std::make_shared<T>();
    return *static_cast<T*>(held.get());
  }

  /// The iteration's stream. GPU operators only.
  GpuQueue& gpu() const;
  /// Whether this launch repeats one of the same iteration, after a `recover`.
  bool is_redo() const;
  /// For a `BatchSource`: the batch that it gave for this iteration.
  const ProvidedBatch& provided() const;

 private:
  NodeRun* run_;
};

}  // namespace feedline
