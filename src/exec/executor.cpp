#include "exec/executor.h"

#include <utility>

#include "core/cancellation.h"
#include "core/fail.h"
#include "core/process.h"
#include "exec/collect.h"

namespace feedline {
namespace {

// How far to look for a good sample when a whole batch has failed.
constexpr size_t kFarthestLender = 64;

}  // namespace

std::vector<Executor::Input> Executor::find_inputs(const Program& program) {
  std::vector<Input> inputs;
  for (int index = 0; index < std::ssize(program.nodes); ++index) {
    auto* source = dynamic_cast<BatchSource*>(program.nodes[index].op.get());
    if (source != nullptr) inputs.push_back({index, source});
  }
  return inputs;
}

Executor::Executor(Blueprint blueprint)
    : blueprint_(std::move(blueprint)),
      inputs_(find_inputs(blueprint_.program)),
      pacing_(blueprint_, !inputs_.empty()),
      failures_(blueprint_.options.max_failure_share),
      last_seen_(blueprint_.program.outputs.size()) {
  for (const ProgramNode& node : blueprint_.program.nodes) {
    stats_.operators.push_back({node.is_fused ? node.label + " (fused)" : node.label, node.device});
  }
  if (Stream* stream = blueprint_.timeline.stream()) {
    stream->set_waker([this] {
      const Lock held(mutex_);
      try {
        fill_window(false);
      } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the consumer tries again.
      }
      changed_.notify_all();
    });
  }
}

Executor::~Executor() {
  Lock held(mutex_);
  while (!try_cancel(held, Clock::now() + std::chrono::hours(1))) {
  }
  is_cancelling_ = true;  // A stream may still call.
  held.unlock();
  if (Stream* stream = blueprint_.timeline.stream()) stream->close();
  crew_.reset();
}

bool Executor::is_orphaned() const { return crew_process_ != 0 && crew_process_ != this_process(); }

Executor::Lock Executor::lock() const {
  if (is_orphaned()) {
    fail_argument(
        "expected a pipeline that has not run before the fork; its threads stayed in the parent "
        "process, so create the pipeline in the child");
  }
  return Lock(mutex_);
}

void Executor::push(FedSource& source, ProvidedBatch batch) {
  const Lock held = lock();
  source.push(std::move(batch));
  if (crew_) fill_window(false);
  changed_.notify_all();
}

void Executor::clear(FedSource& source) {
  Lock held = lock();
  cancel(held);
  source.clear();
}

bool Executor::prefetch() {
  Lock held = lock();
  start_crew();
  if (is_halted_) cancel(held);
  fill_window(false);
  return !in_flight_.empty() ||
         (blueprint_.timeline.stream() != nullptr && starved_input() == nullptr);
}

void Executor::start_crew() {
  if (crew_) return;
  crew_ = std::make_unique<Crew>(blueprint_);
  crew_process_ = this_process();
}

bool Executor::can_begin(bool demanded) {
  const auto has_batch = [&](const Input& input) {
    return input.source->has_batch(demanded && in_flight_.empty());
  };
  return blueprint_.timeline.is_ready(next_) && std::ranges::all_of(inputs_, has_batch);
}

void Executor::fill_window(bool demanded) {
  if (is_cancelling_ || is_halted_) return;
  // Those behind an unfinished one are not waiting for the consumer.
  const auto waiting =
      std::ranges::find_if(in_flight_, [](auto& it) { return !it->is_done; }) - in_flight_.begin();
  while (std::ssize(in_flight_) < pacing_.depth() && waiting < blueprint_.options.prefetch_depth &&
         can_begin(demanded)) {
    begin_iteration();
  }
  if (!pacing_.runs_inline()) post_iterations();
}

void Executor::post_iterations() {
  for (const auto& iteration : in_flight_) {
    if (std::exchange(iteration->is_started, true)) continue;
    crew_->workers.post(*iteration, iteration->number());
  }
}

void Executor::begin_iteration() {
  if (spare_.empty()) {
    spare_.push_back(std::make_unique<Iteration>(blueprint_, *crew_, [this](Iteration& finished) {
      Lock held(mutex_);
      finished.is_done = true;
      const bool is_awaited =
          is_cancelling_ || awaits_any_ || in_flight_.front().get() == &finished;
      held.unlock();
      if (is_awaited) changed_.notify_all();
    }));
  }
  Iteration& iteration = *spare_.back();
  Frame& frame = iteration.frame;
  for (const Input& input : inputs_) frame.nodes[input.node].provided = input.source->take_batch();
  std::optional<Error> fault = check_sizes(frame);
  std::optional<int> offered;
  if (!inputs_.empty()) offered = fault ? 0 : frame.nodes[inputs_[0].node].provided.batch.size();

  Slots slots{next_, next_};
  try {
    slots = blueprint_.timeline.next(next_, offered);
  } catch (...) {
    fault = blueprint_.program.nodes[blueprint_.timeline.leader_node()].blame(
        to_error(std::current_exception()));
  }
  iteration.begin(std::move(slots), iterations_begun_);
  if (fault) frame.fail(*fault);
  if (offered > frame.size()) put_back_surplus(frame);
  next_ = frame.slots.end;
  in_flight_.push_back(std::move(spare_.back()));
  spare_.pop_back();
  ++iterations_begun_;  // Last, since callbacks would wait for a number that memory ran out for.
}

void Executor::put_back(const Input& input, ProvidedBatch batch) {
  if (!batch.is_repeat) input.source->put_back(std::move(batch));
}

// The reader's epoch has no room for the whole of the sources' batches.
void Executor::put_back_surplus(Frame& frame) {
  for (const Input& input : inputs_) {
    ProvidedBatch& provided = frame.nodes[input.node].provided;
    put_back(input, provided.part(frame.size(), provided.batch.size()));
    provided = provided.part(0, frame.size());
  }
}

std::optional<Error> Executor::check_sizes(const Frame& frame) const {
  for (const Input& input : inputs_) {
    const NodeRun& first = frame.nodes[inputs_[0].node];
    const NodeRun& run = frame.nodes[input.node];
    const int size = run.provided.batch.size();
    std::string fault;
    if (size > blueprint_.options.batch_size) {
      fault = fmt::format("expected at most {} samples, the pipeline's batch_size, got {}",
                          blueprint_.options.batch_size, size);
    } else if (size != first.provided.batch.size()) {
      fault = fmt::format(R"(expected {} samples, as input "{}" gave, got {} from "{}")",
                          first.provided.batch.size(), first.node.name, size, run.node.name);
    }
    if (!fault.empty()) return run.node.blame({ErrorKind::invalid_argument, fault});
  }
  return std::nullopt;
}

bool Executor::wait_until(Lock& lock, Clock::time_point deadline) {
  start_crew();
  while (true) {
    changed_.wait(lock, [this] { return !is_cancelling_; });
    if (is_halted_ && !try_cancel(lock, deadline)) return false;
    fill_window(true);
    if (in_flight_.empty()) {
      if (starved_input() != nullptr) return true;
    } else if (Iteration& oldest = *in_flight_.front(); oldest.is_done) {
      return true;
    } else if (!std::exchange(oldest.is_started, true)) {
      lock.unlock();
      oldest.run_task();
      lock.lock();
      continue;
    }
    const auto start = Clock::now();
    if (start >= deadline) return false;
    consumer_waited_ = true;
    changed_.wait_until(lock, deadline);
    stats_.consumer_wait_seconds += std::chrono::duration<double>(Clock::now() - start).count();
  }
}

bool Executor::wait_for(std::chrono::nanoseconds timeout) {
  Lock held = lock();
  return wait_until(held, Clock::now() + std::min<Clock::duration>(timeout, std::chrono::years(1)));
}

Outputs Executor::run() {
  Lock held = lock();
  while (!wait_until(held, Clock::now() + std::chrono::hours(1))) {
  }
  if (in_flight_.empty()) {
    const ProgramNode& node = blueprint_.program.nodes[starved_input()->node];
    throw node.blame({ErrorKind::nothing_fed,
                      fmt::format(R"(expected a batch for the input "{}", but none was fed; feed )"
                                  "one before each run",
                                  node.name)});
  }

  std::unique_ptr<Iteration> iteration = std::move(in_flight_.front());
  in_flight_.pop_front();
  handed_out_ = iteration->frame.slots.end;
  last_size_ = iteration->frame.size();
  learn_from(*iteration);
  std::optional<Error> error = iteration->frame.error;
  Outputs outputs = std::move(iteration->outputs);
  if (!error)
    error = failures_.judge(iteration->frame.slots, iteration->failed_count, outputs.skipped);
  const int lost = iteration->failed_count == iteration->frame.size() ? iteration->failed_count : 0;
  recycle(std::move(iteration));
  fill_window(false);
  if (error) throw Error(*error);
  if (lost > 0) make_up_for_loss(held, outputs, lost);
  describe_empty_batches(outputs);
  return outputs;
}

const Executor::Input* Executor::starved_input() const {
  const auto starved = std::ranges::find_if(inputs_, [](const Input& input) {
    return !input.source->has_batch(true) && !input.source->is_blocking();
  });
  return starved == inputs_.end() ? nullptr : &*starved;
}

// Not from an earlier batch, which the user may have changed, and which a resumed run never saw.
const Iteration* Executor::find_lender(Lock& lock) {
  const auto inputs_have_batches = [&] {
    return std::ranges::all_of(inputs_,
                               [](const Input& input) { return input.source->has_batch(false); });
  };
  awaits_any_ = true;
  const Iteration* lender = nullptr;
  size_t later = 0;
  while (lender == nullptr && later < kFarthestLender && !is_cancelling_ && !is_halted_) {
    if (later >= in_flight_.size() && !inputs_have_batches()) break;
    if (later >= in_flight_.size() && can_begin(false)) begin_iteration();
    post_iterations();
    if (later >= in_flight_.size() || !in_flight_[later]->is_done) {
      changed_.wait_for(lock, kCancellationInterval);
      lock.unlock();
      const bool gives_up = is_cancelled();
      lock.lock();
      if (gives_up) break;
      continue;
    }
    const Iteration& next = *in_flight_[later++];
    if (!next.frame.error && next.failed_count < next.frame.size()) lender = &next;
  }
  awaits_any_ = false;
  return lender;
}

// A batch whose samples all failed gets a later one's samples, or at least their type and shape.
void Executor::make_up_for_loss(Lock& lock, Outputs& outputs, int size) {
  const bool replaces = blueprint_.options.on_error == OnError::replace;
  bool is_described = true;
  for (size_t i = 0; i < last_seen_.size(); ++i)
    is_described &= last_seen_[i] != TensorDesc{} || outputs.batches[i].like() != TensorDesc{};
  const Iteration* lender = replaces || !is_described ? find_lender(lock) : nullptr;
  if (lender == nullptr) return;
  // The lender's bucket may have room for fewer samples within the budget, or need more.
  if (!lender->frame.slots.bucket.records.empty()) size = lender->frame.size();
  for (size_t i = 0; i < last_seen_.size(); ++i) {
    const Batch& lent = lender->outputs.batches[i];
    last_seen_[i] = lent.like();
    if (replaces) outputs.batches[i] = repeated(lent, size);
  }
}

void Executor::learn_from(const Iteration& iteration) {
  for (const NodeRun& run : iteration.frame.nodes) {
    OperatorStats& stats = stats_.operators[run.index];
    stats.host_seconds += 1e-9 * static_cast<double>(run.nanoseconds);
    stats.output_bytes += run.output_bytes;
    stats.cpu_fallbacks += run.cpu_fallbacks;
  }
  stats_.gpu_wait_seconds += 1e-9 * static_cast<double>(iteration.gpu_wait_nanoseconds);
  if (iteration.frame.error) return;
  ++stats_.batches;
  stats_.samples += iteration.outputs.batches[0].size();
  stats_.skipped += std::ssize(iteration.outputs.skipped);
  const bool is_ahead = std::ranges::all_of(in_flight_, [](auto& it) { return it->is_done; });
  pacing_.learn(iteration,
                {std::exchange(consumer_waited_, false), is_ahead, crew_->read_ahead.any_waits()});
}

// A batch whose samples all failed looks like the ones before it, so a model can still take it.
void Executor::describe_empty_batches(Outputs& outputs) {
  for (size_t i = 0; i < outputs.batches.size(); ++i) {
    Batch& batch = outputs.batches[i];
    if (batch.size() > 0) {
      last_seen_[i] = batch.like();
    } else if (batch.like() == TensorDesc{}) {
      batch = Batch({}, batch.device(), batch.device_id(), last_seen_[i]);
    }
  }
}

void Executor::recycle(std::unique_ptr<Iteration> iteration) {
  for (const Input& input : inputs_) iteration->frame.nodes[input.node].provided = {};
  iteration->outputs = {};
  spare_.push_back(std::move(iteration));
}

PipelineStats Executor::stats() const {
  const Lock held = lock();
  return stats_;
}

}  // namespace feedline
