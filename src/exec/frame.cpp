#include "exec/frame.h"

#include "core/fail.h"
#include "core/limits.h"
#include "graph/source_mixer.h"

namespace feedline {
namespace {

constexpr size_t kHostArenaBlock = size_t{64} << 10;
constexpr size_t kPinnedArenaBlock = size_t{8} << 20;
// Larger host samples get a buffer each, which can go back to the pool before the iteration ends.
constexpr size_t kLargestHostArenaSample = 1024;

// Made beforehand, since a message needs memory too.
const Error kNoMemoryLeft(ErrorKind::out_of_memory, "out of host memory");

// Without a flag that would shut out old processors, compilers make this a prefetch for reading.
void prefetch_for_writing(const char* address) {
#ifdef __x86_64__
  asm("prefetchw (%0)" : : "r"(address));
#else
  __builtin_prefetch(address, 1);
#endif
}

// A merge's argument has the samples that its result must have.
[[gnu::cold]] void check_may_lack(NodeRun& merge, int sample) {
  const auto& mixture = merge.frame.blueprint.timeline.mixture();
  if (merge.arguments[0].producer->losses[sample] != Loss::none) return;
  if (mixture && mixture->has_gaps(merge.index)) return;
  merge.frame.fail(merge.node.blame(
      {ErrorKind::invalid_argument,
       "expected each sample in the input that its predicate chooses, got one that is not there; "
       "merge the true and then the false part, with the predicate that split them"}));
}

[[noreturn, gnu::cold]] void refuse_size(const TensorDesc& desc) {
  fail_data("expected a sample of at most {} bytes, got {} of shape {}; {}",
            limit_of(Limit::sample_bytes), to_string(desc.dtype), to_string(desc.shape),
            how_to_raise(Limit::sample_bytes));
}

}  // namespace

Error to_error(const std::exception_ptr& thrown) noexcept try {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    return error;
  } catch (const PeerFailure& peer) {
    return peer.failure->error;
  } catch (const std::bad_alloc&) {
    return kNoMemoryLeft;
  } catch (const std::exception& error) {
    return {ErrorKind::internal, error.what()};
  } catch (...) {
    return {ErrorKind::internal, "an unknown exception was thrown"};
  }
} catch (...) {
  return kNoMemoryLeft;
}

NodeRun::NodeRun(Frame& frame, int index)
    : frame(frame),
      index(index),
      node(frame.blueprint.program.nodes[index]),
      placements(frame.blueprint.schedule.placements[index]),
      reads_records(frame.blueprint.timeline.sampler(index) != nullptr),
      is_mix(dynamic_cast<const SourceMixer*>(node.op.get()) != nullptr),
      outputs(placements.size()) {
  for (const ValueRef value : node.inputs)
    inputs.push_back({&frame.nodes[value.node], value.output});
  for (const ValueRef value : node.argument_inputs) {
    arguments.push_back({&frame.nodes[value.node], value.output});
  }
}

Loss NodeRun::settle_loss(int sample) {
  if (!frame.has_losses()) return Loss::none;
  const auto inherit = [&](const Edge& edge, InputUse use) {
    const Loss loss = edge.producer->losses[sample];
    if (loss == Loss::none || (loss == Loss::data && use == InputUse::shape)) return;
    lose(sample, is_read_while_planning(use) ? std::max(loss, Loss::shape) : loss);
  };
  if (node.schema->is_merge) {
    inherit(inputs[viewed_input(sample)], InputUse::data);
    if (losses[sample] == Loss::absent && !arguments.empty()) check_may_lack(*this, sample);
    return losses[sample];
  }
  for (size_t i = 0; i < inputs.size(); ++i) {
    if (node.schema->is_crossing && inputs[i].producer->losses[sample] != Loss::absent) continue;
    inherit(inputs[i], node.schema->use_of(i));
  }
  for (const Edge& argument : arguments) inherit(argument, InputUse::parameter);
  return losses[sample];
}

void NodeRun::lose(int sample, Loss loss) {
  if (!node.schema->has_plan()) loss = std::max(loss, Loss::shape);
  if (loss <= losses[sample]) return;
  losses[sample] = loss;
  frame.note_loss();
}

int NodeRun::viewed_input(int sample) const {
  if (!node.schema->is_merge) return 0;
  if (is_mix) return frame.blueprint.timeline.mixed_source(frame.slots, sample);
  const auto present = std::ranges::find_if(
      inputs, [&](const Edge& input) { return input.producer->losses[sample] != Loss::absent; });
  return present == inputs.end() ? 0 : static_cast<int>(present - inputs.begin());
}

bool NodeRun::has_peer(int sample, int input) const {
  if (sample < 0 || sample >= frame.size()) {
    fail_argument("expected a sample of the batch, from 0 to {}, got {}", frame.size() - 1, sample);
  }
  const Loss loss = inputs.at(input).producer->losses[sample];
  if (loss == Loss::absent) {
    fail_argument("expected a sample of the same branch, got number {} of the batch", sample);
  }
  return loss == Loss::none;
}

void NodeRun::fail(int sample, const std::exception_ptr& thrown, Loss loss) noexcept try {
  lose(sample, loss);
  try {
    std::rethrow_exception(thrown);
  } catch (const PeerFailure& peer) {
    return frame.fail_slot(sample, peer.failure);
  } catch (...) {  // NOLINT(bugprone-empty-catch): the sample's own, which follows
  }
  const Error cause = to_error(thrown);
  const std::string file = source(sample) ? source(sample)->location : "";
  const Error error =
      node.blame(cause, file.empty() ? fmt::format("number {} of its batch", sample) : file);
  frame.fail_slot(sample, std::make_shared<Failure>(Failure{error, file}));
  // Skipping is for what is wrong with a sample, not with the machine or the engine.
  if (cause.kind() != ErrorKind::bad_data && cause.kind() != ErrorKind::invalid_argument) {
    frame.fail(error);
  }
} catch (...) {
  frame.fail(kNoMemoryLeft);
}

void NodeRun::fail_iteration(const std::exception_ptr& thrown) noexcept try {
  frame.fail(node.blame(to_error(thrown)));
} catch (...) {
  frame.fail(kNoMemoryLeft);
}

void NodeRun::prefetch(int sample) const {
  constexpr size_t kCacheLine = 64, kUsualStateBytes = 1024;
  const auto fetch = [](const void* address, size_t bytes) {
    for (size_t offset = 0; offset < bytes; offset += kCacheLine) {
      prefetch_for_writing(static_cast<const char*>(address) + offset);
    }
  };
  for (const auto& tensors : outputs) fetch(&tensors[sample], sizeof(Tensor));
  if (const void* state = states[sample].get()) fetch(state, kUsualStateBytes);
}

void NodeRun::find_live_samples() {
  live.clear();
  for (int sample = 0; sample < frame.size(); ++sample) {
    if (settle_loss(sample) == Loss::none) live.emplace_back(*this, sample);
  }
}

const std::shared_ptr<const Source>& NodeRun::source(int sample) const {
  if (sources[sample]) return sources[sample];
  if (node.schema->is_merge) return inputs[viewed_input(sample)].at(sample).source;
  for (const Edge& input : inputs) {
    if (input.at(sample).source) return input.at(sample).source;
  }
  return sources[sample];
}

Tensor& NodeRun::describe(int sample, int output, const TensorDesc& desc) {
  if (!desc.layout.empty() && desc.layout.size() != desc.shape.rank()) {
    fail_argument(R"(expected a layout with one letter for each axis of {}, got "{}")",
                  to_string(desc.shape), desc.layout.view());
  }
  // This also throws for an impossible shape, while one sample can still be blamed.
  if (static_cast<int64_t>(desc.bytes()) > limit_of(Limit::sample_bytes)) refuse_size(desc);
  Tensor& tensor = outputs.at(output)[sample];
  static_cast<TensorDesc&>(tensor) = desc;
  tensor.source = source(sample);
  return tensor;
}

void NodeRun::allocate_sample(int sample, int output) {
  Tensor& tensor = outputs[output][sample];
  const size_t bytes = tensor.bytes();
  const Memory memory = placements[output].memory;
  if (memory == Memory::pinned || (memory == Memory::host && bytes <= kLargestHostArenaSample)) {
    const auto piece = (memory == Memory::host ? frame.host_arena : frame.pinned_arena).take(bytes);
    tensor.data = piece.data;
    tensor.owner = piece.block;
    tensor.reused = true;  // Or a label that the user keeps would keep the whole block.
  } else {
    Buffer buffer = allocate(memory, bytes, frame.blueprint.device_id());
    tensor.data = buffer.get();
    tensor.owner = std::move(buffer);
  }
  output_bytes.fetch_add(static_cast<int64_t>(bytes), std::memory_order_relaxed);
}

void NodeRun::allocate_blocks() {
  if (live.empty()) return;
  for (size_t output = 0; output < outputs.size(); ++output) {
    if (!placements[output].contiguous) continue;
    std::vector<Tensor>& tensors = outputs[output];
    size_t total = 0;
    for (const SampleContext& sample : live) {
      check_same_kind(tensors[live.front().index()], tensors[sample.index()]);
      total += tensors[sample.index()].bytes();
    }
    const Buffer block = allocate(placements[output].memory, total, frame.blueprint.device_id());
    std::byte* next = block.get();
    for (const SampleContext& sample : live) {
      Tensor& tensor = tensors[sample.index()];
      tensor.owner = block;
      tensor.data = next;
      next += tensor.bytes();
    }
    output_bytes += static_cast<int64_t>(total);
  }
}

void NodeRun::check_outputs_made(int sample) const {
  for (size_t output = 0; output < outputs.size(); ++output) {
    const Tensor& tensor = outputs[output][sample];
    if (tensor.data == nullptr && tensor.bytes() > 0) {
      feedline::fail(ErrorKind::internal,
                     "expected output {} for each of {} samples, got none for {}", output,
                     frame.size(), sample);
    }
  }
}

Frame::Frame(const Blueprint& blueprint)
    : blueprint(blueprint),
      host_arena(Memory::host, kHostArenaBlock, 0),
      pinned_arena(Memory::pinned, kPinnedArenaBlock, blueprint.device_id()) {
  for (int index = 0; index < std::ssize(blueprint.program.nodes); ++index) {
    nodes.emplace_back(*this, index);
  }
}

void Frame::begin(Slots next) {
  slots = std::move(next);
  error.reset();
  stopped_ = false;
  temporary_bytes.store(0, std::memory_order_relaxed);
  const auto count = std::max<size_t>(size(), failures.size());
  failures.resize(count);
  for (NodeRun& run : nodes) {
    for (auto& tensors : run.outputs) tensors.resize(count);
    run.sources.resize(count);
    run.states.resize(count);
    run.losses.resize(count);
    run.is_redo = false;
    run.nanoseconds.store(0, std::memory_order_relaxed);
    run.output_bytes.store(0, std::memory_order_relaxed);
    run.cpu_fallbacks.store(0, std::memory_order_relaxed);
  }
  if (const auto& mixture = blueprint.timeline.mixture()) leave_out_other_sources(*mixture);
}

void Frame::leave_out_other_sources(const Mixture& mixture) {
  for (int sample = 0; sample < size(); ++sample) {
    const int chosen = blueprint.timeline.mixed_source(slots, sample);
    for (const auto& [node, source] : mixture.members()) {
      if (source != chosen) nodes[node].lose(sample, Loss::absent);
    }
  }
}

int Frame::failed_count() const {
  if (!has_failures()) return 0;
  return size() -
         static_cast<int>(std::count(failures.begin(), failures.begin() + size(), nullptr));
}

void Frame::clear() {
  for (NodeRun& run : nodes) {
    for (auto& tensors : run.outputs) std::fill_n(tensors.begin(), size(), Tensor{});
    std::fill_n(run.sources.begin(), size(), nullptr);
    std::fill_n(run.losses.begin(), size(), Loss::none);
  }
  std::fill_n(failures.begin(), size(), nullptr);
  has_failures_ = has_losses_ = false;
  slots.streamed.clear();
  host_arena.clear();
  pinned_arena.clear();
}

// Every thread reads the flag at every step, so it is written only once.
void Frame::note_loss() {
  if (!has_losses()) has_losses_.store(true, std::memory_order_relaxed);
}

void Frame::fail_slot(int slot, std::shared_ptr<const Failure> failure) {
  if (!failures[slot]) failures[slot] = std::move(failure);
  has_failures_.store(true, std::memory_order_relaxed);
}

void Frame::fail(const Error& cause) {
  const std::lock_guard lock(error_mutex_);
  if (!error) error = cause;
  stop();
}

GpuQueue& Frame::gpu() {
  if (!queue) queue.emplace(blueprint.device_id());
  return *queue;
}

}  // namespace feedline
