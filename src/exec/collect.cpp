#include "exec/collect.h"

#include <cstring>
#include <set>

#include "kernels/copy/dense.h"

namespace feedline {
namespace {

Batch gathered(const Batch& batch, Frame& frame) {
  const bool on_gpu = batch.device() == Device::gpu;
  const Buffer block =
      allocate(on_gpu ? Memory::gpu : Memory::host, batch.bytes(), batch.device_id());
  std::vector<Tensor> samples = batch.samples();
  std::vector<ByteCopy> copies;
  std::byte* next = block.get();
  for (Tensor& sample : samples) {
    const size_t bytes = sample.bytes();
    if (on_gpu) {
      copies.push_back({next, sample.data, bytes});
    } else if (bytes > 0) {
      std::memcpy(next, sample.data, bytes);
    }
    sample.data = next;
    sample.owner = block;
    sample.reused = false;
    next += bytes;
  }
  if (on_gpu) {
    frame.gpu().activate();
    frame.gpu().hold(block);
    copy_ranges(copies, frame.gpu());
  }
  return {std::move(samples), batch.device(), batch.device_id()};
}

// For a batch with no samples: what one of them was planned to be, if any got that far.
TensorDesc describe_empty(const NodeRun& run, int output) {
  for (int slot = 0; slot < run.frame.size(); ++slot) {
    if (run.losses[slot] < Loss::shape) return run.outputs[output][slot];
  }
  return run.provided.batch.like();
}

Batch collect(ValueRef value, Frame& frame) {
  const NodeRun& run = frame.nodes[value.node];
  std::vector<Tensor> samples;
  samples.reserve(frame.size());
  for (int slot = 0; slot < frame.size(); ++slot) {
    if (!frame.failures[slot] && run.losses[slot] != Loss::absent)
      samples.push_back(run.outputs[value.output][slot]);
  }
  const TensorDesc like = samples.empty() ? describe_empty(run, value.output) : TensorDesc{};
  try {
    Batch batch(std::move(samples), run.node.output_device(), frame.blueprint.device_id(), like);
    if (batch.is_contiguous() && std::ranges::none_of(batch.samples(), &Tensor::reused))
      return batch;
    return gathered(batch, frame);
  } catch (const Error& error) {
    throw run.node.blame(error);
  }
}

}  // namespace

Outputs collect_outputs(Frame& frame) {
  Outputs outputs;
  outputs.batches.reserve(frame.blueprint.program.outputs.size());
  for (const ValueRef value : frame.blueprint.program.outputs) {
    outputs.batches.push_back(collect(value, frame));
  }
  if (!frame.has_failures()) return outputs;
  // One bad file can fail several slots, through an operator that crosses samples.
  std::set<const Failure*> reported;
  for (int slot = 0; slot < frame.size(); ++slot) {
    const Failure* failure = frame.failures[slot].get();
    if (failure != nullptr && reported.insert(failure).second) {
      outputs.skipped.push_back({failure->source, failure->error.what()});
    }
  }
  return outputs;
}

}  // namespace feedline
