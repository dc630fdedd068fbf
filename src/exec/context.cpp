#include "feedline/context.h"

#include "core/fail.h"
#include "exec/frame.h"

namespace feedline {

int SampleContext::batch_size() const { return run_->frame.size(); }

int SampleContext::input_count() const { return static_cast<int>(run_->inputs.size()); }

const Tensor& SampleContext::input(int input) const { return run_->inputs.at(input).at(index_); }

const Tensor& SampleContext::argument(int input) const {
  return run_->arguments.at(input).at(index_);
}

const Tensor& SampleContext::output(int output) const { return run_->outputs.at(output)[index_]; }

const Tensor& SampleContext::peer_input(int index, int input) const {
  if (!run_->has_peer(index, input)) throw PeerFailure{run_->frame.failures[index]};
  const Tensor& peer = run_->inputs[input].at(index);
  // Until a batch is put together, a merge or a decoder may give it samples of several kinds.
  check_same_kind(run_->inputs[input].at(index_), peer);
  return peer;
}

int SampleContext::merged_input() const { return run_->viewed_input(index_); }

void SampleContext::leave_out() const { run_->lose(index_, Loss::absent); }

void SampleContext::plan_output(const TensorDesc& desc, int output) const {
  run_->describe(index_, output, desc);
}

Tensor& SampleContext::allocate_output(const TensorDesc& desc, int output) const {
  Tensor& tensor = run_->describe(index_, output, desc);
  run_->allocate_sample(index_, output);
  return tensor;
}

void SampleContext::set_output(Tensor tensor, int output) const {
  if (!tensor.source && !run_->node.schema->is_crossing) tensor.source = run_->source(index_);
  run_->outputs.at(output)[index_] = std::move(tensor);
}

const Source& SampleContext::set_source(Source source) const {
  if (run_->reads_records) source.record = record();
  run_->sources[index_] = std::make_shared<const Source>(std::move(source));
  return *run_->sources[index_];
}

std::byte* SampleContext::temporary(Memory memory, size_t bytes) const {
  Frame& frame = run_->frame;
  frame.temporary_bytes += bytes;
  return (memory == Memory::host ? frame.host_arena : frame.pinned_arena).take(bytes).data;
}

std::shared_ptr<void>& SampleContext::state_holder() const { return run_->states[index_]; }

std::shared_ptr<void>& SampleContext::batch_state_holder() const {
  // Samples that have lost only their data are still planned. They keep their first failure.
  if (run_->lacks_survey) fail_data("expected a batch with a good sample, got none");
  return run_->batch_state;
}

RandomStream SampleContext::random() const {
  const Frame& frame = run_->frame;
  return frame.blueprint.timeline.random(run_->node.random_key, frame.slots, index_);
}

int64_t SampleContext::record() const {
  const Frame& frame = run_->frame;
  return frame.blueprint.timeline.record(run_->index, frame.slots, index_);
}

const void* SampleContext::streamed_record() const {
  const StreamItem& item = run_->frame.slots.streamed.at(index_);
  if (item.error) std::rethrow_exception(*item.error);
  return item.record.get();
}

Shape SampleContext::bucket() const { return run_->frame.slots.bucket.size; }

void SampleContext::note_cpu_fallback() const { ++run_->cpu_fallbacks; }

SampleContext SampleContext::producer(int input) const {
  return {*run_->inputs.at(input).producer, index_};
}

const Operator& SampleContext::op() const { return *run_->node.op; }

int BatchContext::size() const { return run_->frame.size(); }

// The list is rebuilt lazily, so that a loop over it may fail samples as it goes.
std::span<const SampleContext> BatchContext::samples() const {
  if (run_->frame.has_losses()) {
    std::erase_if(run_->live,
                  [&](const SampleContext& s) { return run_->losses[s.index()] != Loss::none; });
  }
  return run_->live;
}

bool BatchContext::inherit_failure(const SampleContext& to, int from, int input) const {
  if (run_->has_peer(from, input)) return false;
  run_->lose(to.index(), Loss::shape);
  run_->frame.fail_slot(to.index(), run_->frame.failures[from]);
  return true;
}

void BatchContext::fail(const SampleContext& sample, const std::exception_ptr& error) const {
  // What a survey refuses must not be planned.
  run_->fail(sample.index(), error, run_->node.schema->has_survey ? Loss::shape : Loss::data);
}

GpuQueue& BatchContext::gpu() const { return run_->frame.gpu(); }

bool BatchContext::is_redo() const { return run_->is_redo; }

const ProvidedBatch& BatchContext::provided() const { return run_->provided; }

}  // namespace feedline
