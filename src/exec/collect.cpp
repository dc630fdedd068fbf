#include "exec/collect.h"

#include <cstring>
#include <set>

#include "device/transfer.h"
#include "kernels/copy/dense.h"

namespace feedline {
namespace {

Batch gathered(const Batch& batch, Frame& frame) {
  const bool on_gpu = batch.device() == Device::gpu;
  std::vector<Tensor> samples = batch.samples();
  const Buffer block =
      place_end_to_end(samples, on_gpu ? Memory::gpu : Memory::host, batch.device_id());
  std::vector<ByteCopy> copies;
  for (int i = 0; i < batch.size(); ++i) {
    samples[i].reused = false;
    const size_t bytes = batch[i].bytes();
    if (on_gpu) {
      copies.push_back({samples[i].data, batch[i].data, bytes});
    } else if (bytes > 0) {
      std::memcpy(samples[i].data, batch[i].data, bytes);
    }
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

// The slots that the outputs hold, in order.
std::vector<int> slots_to_collect(const Frame& frame) {
  std::vector<int> good;
  good.reserve(frame.size());
  for (int slot = 0; slot < frame.size(); ++slot) {
    if (!frame.failures[slot]) good.push_back(slot);
  }
  if (frame.blueprint.options.on_error != OnError::replace || good.empty()) return good;
  std::vector<int> all(frame.size());
  size_t repeats = 0;
  for (int slot = 0; slot < frame.size(); ++slot) {
    all[slot] = frame.failures[slot] ? good[repeats++ % good.size()] : slot;
  }
  return all;
}

Batch collect(ValueRef value, std::span<const int> slots, Frame& frame) {
  const NodeRun& run = frame.nodes[value.node];
  std::vector<Tensor> samples;
  samples.reserve(slots.size());
  for (const int slot : slots) {
    if (run.losses[slot] != Loss::absent) samples.push_back(run.outputs[value.output][slot]);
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

Batch repeated(const Batch& batch, int size) {
  if (batch.size() == 0) return batch;  // An unmerged branch that got no samples.
  std::vector<Tensor> samples(size);
  for (int i = 0; i < size; ++i) samples[i] = batch[i % batch.size()];
  return copy_batch({std::move(samples), batch.device(), batch.device_id()}, batch.device(),
                    batch.device_id());
}

Outputs collect_outputs(Frame& frame) {
  Outputs outputs;
  outputs.batches.reserve(frame.blueprint.program.outputs.size());
  const std::vector<int> slots = slots_to_collect(frame);
  for (const ValueRef value : frame.blueprint.program.outputs) {
    outputs.batches.push_back(collect(value, slots, frame));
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
