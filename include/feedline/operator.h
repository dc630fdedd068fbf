// The operator contract. An operator is a class with its arguments as members, registered by
//
//   FEEDLINE_OPERATOR(Flip, Schema("flip", "Mirrors images.").cpu().gpu());
//
// After `open`, it is shared by all threads and iterations: the const methods run concurrently.
#pragma once

#include "feedline/arguments.h"
#include "feedline/context.h"
#include "feedline/error.h"
#include "feedline/schema.h"

namespace feedline {

/// Where in a graph an operator stands.
struct NodeSetup {
  Device device = Device::cpu;
  int input_count = 0;
};

struct PipelineSetup {
  int max_batch_size = 1;
  int device_id = 0;
};

class Operator {
 public:
  Operator() = default;
  virtual ~Operator();
  Operator(const Operator&) = delete;
  Operator& operator=(const Operator&) = delete;

  /// Checks the arguments, once they are bound. Runs as the graph is written: touches no file.
  virtual void configure(const NodeSetup&) {}
  virtual int output_count() const { return 1; }
  /// Opens files and builds tables, once, when the pipeline is built.
  virtual void open(const PipelineSetup&) {}

  /// For `sees_batch()` operators: runs once before the plans, when all CPU inputs are complete,
  /// and keeps what it finds in `batch.state<T>()`. It is skipped if no sample is live.
  virtual void survey(const BatchContext&) const {}
  /// `planned` and `view`: checks one sample and calls `plan_output`. Both devices share it.
  virtual void plan(const SampleContext& sample) const;
  /// `planned` on the CPU: fills the outputs of one sample. `computed`: also makes them.
  virtual void run(const SampleContext& sample) const;
  /// `planned` on the GPU: host work for one sample, on a pool thread, before `launch`.
  virtual void prepare(const SampleContext&) const {}
  /// `planned` on the GPU: queues the work that fills all outputs, without waiting. It may be
  /// called again for the same iteration. `whole_batch`, on either device: makes all outputs.
  virtual void launch(const BatchContext& batch) const;

  /// For `late_verdict()` operators, once the GPU has finished: whether every sample came out
  /// right. If not, `recover` sees each sample, and this and dependent launches are repeated.
  virtual bool verify(const BatchContext&) const { return true; }
  virtual void recover(const SampleContext&) const {}

  std::span<Argument* const> arguments() const { return arguments_; }

 private:
  friend class Argument;
  std::vector<Argument*> arguments_;
};

/// Adds an operator to the registry. Returns true, so that it can initialize a constant.
bool register_operator(const Schema& schema, std::unique_ptr<Operator> (*create)());

template <class Op>
std::unique_ptr<Operator> create_operator() {
  return std::make_unique<Op>();
}

}  // namespace feedline

#define FEEDLINE_OPERATOR(Class, ...)              \
  [[maybe_unused]] const bool kRegistered##Class = \
      ::feedline::register_operator(__VA_ARGS__, ::feedline::create_operator<Class>)
