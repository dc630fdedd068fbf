#include "exec/node_steps.h"

#include "core/fail.h"

namespace feedline {
namespace {

void alias_input(NodeRun& run, int sample) {
  const Tensor& input = run.inputs[run.viewed_input(sample)].at(sample);
  Tensor& output = run.outputs[0][sample];
  if (output.bytes() > input.bytes()) {
    fail(ErrorKind::internal, "expected a view of at most {} bytes, got {}", input.bytes(),
         output.bytes());
  }
  if (output.bytes() > 0 && reinterpret_cast<uintptr_t>(input.data) % size_of(output.dtype) != 0) {
    fail_data("expected memory aligned to {} bytes to view as {}; `copy` the input first",
              size_of(output.dtype), to_string(output.dtype));
  }
  output.data = input.data;
  output.owner = input.owner;
  output.reused = input.reused;
}

void run_sample(NodeRun& run, int sample) {
  const bool is_planned = run.node.schema->execution == Execution::planned;
  for (int output = 0; is_planned && output < std::ssize(run.outputs); ++output) {
    if (!run.placements[output].contiguous) run.allocate_sample(sample, output);
  }
  run.node.op->run({run, sample});
  if (!is_planned) run.check_outputs_made(sample);
}

bool is_contiguous(const std::vector<Tensor>& tensors, std::span<const SampleContext> samples) {
  const std::byte* next = nullptr;
  for (const SampleContext& sample : samples) {
    const Tensor& tensor = tensors[sample.index()];
    if (tensor.bytes() == 0) continue;
    if (next != nullptr && tensor.data != next) return false;
    next = tensor.data + tensor.bytes();
  }
  return true;
}

void fail_unsupplied_samples(NodeRun& run) {
  for (int sample = 0; sample < std::ssize(run.provided.failures); ++sample) {
    const std::string& reason = run.provided.failures[sample];
    if (!reason.empty())
      run.fail(sample, std::make_exception_ptr(Error(ErrorKind::bad_data, reason)));
  }
}

void check_batch_made(NodeRun& run, std::span<const SampleContext> samples) {
  for (const SampleContext& sample : samples) run.check_outputs_made(sample.index());
  const Contiguity claim = run.node.schema->contiguity;
  if (claim == Contiguity::unknown || run.frame.has_failures()) return;
  if (claim == Contiguity::follows_input && !run.inputs.empty()) {
    const NodeRun::Edge& input = run.inputs[0];
    if (!is_contiguous(input.producer->outputs[input.output], samples)) return;
  }
  for (size_t output = 0; output < run.outputs.size(); ++output) {
    if (!is_contiguous(run.outputs[output], samples)) {
      fail(ErrorKind::internal,
           "expected output {} to be contiguous, as the schema claims, got separate samples",
           output);
    }
  }
}

}  // namespace

void run_step(Frame& frame, const Step& step, int sample) noexcept {
  NodeRun& run = frame.nodes[step.node];
  // Planning goes on without data, so that what fails does not depend on the order of the steps.
  const bool is_plan = step.action == Step::plan;
  if (run.settle_loss(sample) > (is_plan ? Loss::data : Loss::none)) return;
  try {
    switch (step.action) {
      case Step::plan:
        run.node.op->plan({run, sample});
        break;
      case Step::prepare:
        run.node.op->prepare({run, sample});
        break;
      case Step::run:
        run_sample(run, sample);
        break;
      case Step::alias:
        alias_input(run, sample);
        break;
      case Step::recover:
        run.node.op->recover({run, sample});
        break;
    }
  } catch (...) {
    run.fail(sample, std::current_exception(), is_plan ? Loss::shape : Loss::data);
  }
  for (const ValueRef value : step.releases) {
    frame.nodes[value.node].outputs[value.output][sample].owner.reset();
  }
}

void survey_batch(NodeRun& run) {
  run.find_live_samples();
  const BatchContext batch(run);
  run.lacks_survey = false;
  if (!run.live.empty()) run.node.op->survey(batch);
  run.lacks_survey = batch.samples().empty();
}

void allocate_batch(NodeRun& run) {
  run.find_live_samples();
  run.allocate_blocks();
}

void launch_batch(NodeRun& run) {
  const Execution execution = run.node.schema->execution;
  fail_unsupplied_samples(run);
  run.find_live_samples();
  if (execution == Execution::view) {
    for (const SampleContext& sample : run.live) {
      // Kernels take the type of a batch from one of its samples.
      check_same_kind(run.live.front().output(), sample.output());
      alias_input(run, sample.index());
    }
    return;
  }
  if (run.node.device == Device::gpu) run.frame.gpu().activate();
  if (execution == Execution::planned && !run.is_redo) run.allocate_blocks();
  if (run.live.empty()) return;
  const BatchContext batch(run);
  run.node.op->launch(batch);
  if (execution == Execution::whole_batch) check_batch_made(run, batch.samples());
}

}  // namespace feedline
