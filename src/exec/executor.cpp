#include "exec/executor.h"

#include <pthread.h>
#include <unistd.h>

#include <utility>

#include "core/fail.h"

namespace feedline {
namespace {

// An iteration shorter than this costs less than waking a worker and being woken in turn, so the
// consumer runs it when it asks for it.
constexpr int64_t kInlineNanoseconds = 30'000;

// While the consumer has to wait, a pipeline that only reads overlaps more iterations than its
// prefetch depth, to keep the threads, the bus and the GPU busy at once.
constexpr int kMostExtraIterations = 6;
constexpr size_t kExtraIterationsBudget = size_t{1600} << 20;

// getpid() is a system call, which would be felt at a few microseconds an iteration.
pid_t this_process() {
  static pid_t id = [] {
    pthread_atfork(nullptr, nullptr, [] { id = getpid(); });
    return getpid();
  }();
  return id;
}

}  // namespace

Executor::Executor(Blueprint blueprint)
    : blueprint_(std::move(blueprint)), last_seen_(blueprint_.program.outputs.size()) {
  may_run_inline_ = !blueprint_.uses_gpu;
  for (int index = 0; index < std::ssize(blueprint_.program.nodes); ++index) {
    const ProgramNode& node = blueprint_.program.nodes[index];
    if (auto* source = dynamic_cast<BatchSource*>(node.op.get()))
      inputs_.push_back({index, source});
    may_run_inline_ &= !node.schema->is_callback;
    stats_.operators.push_back({node.is_fused ? node.label + " (fused)" : node.label, node.device});
  }
}

Executor::~Executor() {
  Lock held(mutex_);
  cancel(held);
  held.unlock();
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
  const Lock held = lock();
  start_crew();
  fill_window(false);
  return !in_flight_.empty();
}

void Executor::start_crew() {
  if (crew_) return;
  crew_ = std::make_unique<Crew>(blueprint_);
  crew_process_ = this_process();
}

void Executor::fill_window(bool demanded) {
  const int depth = blueprint_.options.prefetch_depth;
  const auto inputs_ready = [&] {
    return std::ranges::all_of(inputs_, [&](const Input& input) {
      return input.source->has_batch(demanded && in_flight_.empty());
    });
  };
  const auto finished = [&] {
    return std::ranges::count_if(in_flight_, [](const auto& it) { return it->is_done; });
  };
  if (is_cancelling_) return;
  while (std::ssize(in_flight_) < depth + extra_depth_ && finished() < depth && inputs_ready()) {
    begin_iteration();
  }
  if (may_run_inline_ && recent_nanoseconds_ < kInlineNanoseconds) return;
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
      const bool is_awaited = is_cancelling_ || in_flight_.front().get() == &finished;
      held.unlock();
      if (is_awaited) changed_.notify_all();
    }));
  }
  Iteration& iteration = *spare_.back();
  Frame& frame = iteration.frame;
  for (const Input& input : inputs_) frame.nodes[input.node].provided = input.source->take_batch();
  const std::optional<Error> mismatch = check_sizes(frame);
  std::optional<int> offered;
  if (!inputs_.empty()) offered = mismatch ? 0 : frame.nodes[inputs_[0].node].provided.batch.size();

  iteration.begin(blueprint_.timeline.next(next_, offered), iterations_begun_++);
  if (mismatch) frame.fail(*mismatch);
  if (offered > frame.size()) put_back_surplus(frame);
  next_ = frame.slots.end;
  in_flight_.push_back(std::move(spare_.back()));
  spare_.pop_back();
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
    fill_window(true);
    if (in_flight_.empty()) {
      const bool will_fail = std::ranges::any_of(inputs_, [](const Input& input) {
        return !input.source->has_batch(true) && !input.source->is_blocking();
      });
      if (will_fail) return true;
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
  if (in_flight_.empty()) fail_nothing_fed();

  std::unique_ptr<Iteration> iteration = std::move(in_flight_.front());
  in_flight_.pop_front();
  handed_out_ = iteration->frame.slots.end;
  learn_from(*iteration);
  const std::optional<Error> error = iteration->frame.error;
  Outputs outputs = std::move(iteration->outputs);
  recycle(std::move(iteration));
  fill_window(false);
  if (error) throw Error(*error);
  describe_empty_batches(outputs);
  return outputs;
}

void Executor::fail_nothing_fed() const {
  const auto missing = std::ranges::find_if(inputs_, [](const Input& input) {
    return !input.source->has_batch(true) && !input.source->is_blocking();
  });
  const ProgramNode& node = blueprint_.program.nodes[missing->node];
  throw node.blame({ErrorKind::nothing_fed,
                    fmt::format(R"(expected a batch for the input "{}", but none was fed; feed )"
                                "one before each run",
                                node.name)});
}

void Executor::learn_from(const Iteration& iteration) {
  int64_t nanoseconds = 0;
  size_t bytes = iteration.gpu_scratch_bytes + iteration.frame.temporary_bytes;
  for (const NodeRun& run : iteration.frame.nodes) {
    OperatorStats& stats = stats_.operators[run.index];
    stats.host_seconds += 1e-9 * static_cast<double>(run.nanoseconds);
    stats.output_bytes += run.output_bytes;
    stats.cpu_fallbacks += run.cpu_fallbacks;
    nanoseconds += run.nanoseconds;
    bytes += run.output_bytes;
  }
  stats_.gpu_wait_seconds += 1e-9 * static_cast<double>(iteration.gpu_wait_nanoseconds);
  if (iteration.frame.error) return;
  ++stats_.batches;
  stats_.samples += iteration.outputs.batches[0].size();
  stats_.skipped += std::ssize(iteration.outputs.skipped);

  // Collecting the outputs is not in the operators' time; a byte costs about 0.1 ns to copy.
  for (const Batch& batch : iteration.outputs.batches) {
    nanoseconds += static_cast<int64_t>(batch.like().bytes()) * batch.size() / 10;
  }
  recent_nanoseconds_ =
      std::max(nanoseconds, recent_nanoseconds_ == INT64_MAX ? 0 : recent_nanoseconds_ / 2);

  if (!inputs_.empty() || !blueprint_.uses_gpu) return;
  const auto affordable =
      static_cast<int64_t>(kExtraIterationsBudget / std::max<size_t>(bytes, 1)) -
      blueprint_.options.prefetch_depth;
  const bool is_ahead = std::ranges::all_of(in_flight_, [](auto& it) { return it->is_done; });
  extra_depth_ += std::exchange(consumer_waited_, false) ? 1 : -static_cast<int>(is_ahead);
  extra_depth_ = static_cast<int>(
      std::max<int64_t>(std::min<int64_t>({extra_depth_, affordable, kMostExtraIterations}), 0));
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

void Executor::cancel(Lock& lock) {
  changed_.wait(lock, [this] { return !is_cancelling_; });
  is_cancelling_ = true;
  for (const auto& iteration : in_flight_) iteration->frame.stop();
  changed_.wait(lock, [&] {
    return std::ranges::all_of(in_flight_, [](auto& it) { return it->is_done || !it->is_started; });
  });
  for (; !in_flight_.empty(); in_flight_.pop_back()) {
    for (const Input& input : inputs_) {
      put_back(input, std::move(in_flight_.back()->frame.nodes[input.node].provided));
    }
    recycle(std::move(in_flight_.back()));
  }
  next_ = handed_out_;
  is_cancelling_ = false;
  changed_.notify_all();
}

void Executor::use_epochs(LastBatch last_batch) {
  Lock held = lock();
  if (blueprint_.timeline.epochs() == last_batch) return;
  cancel(held);
  blueprint_.timeline.use_epochs(last_batch);
  if (handed_out_.offset > 0) next_ = handed_out_ = {handed_out_.epoch + 1, 0};
}

std::optional<int64_t> Executor::epoch_steps(LastBatch last_batch) const {
  return inputs_.empty() ? blueprint_.timeline.epoch_steps(last_batch) : std::nullopt;
}

Cursor Executor::cursor() const {
  const Lock held = lock();
  return handed_out_;
}

void Executor::seek(Cursor cursor) {
  Lock held = lock();
  if (cursor == handed_out_) return;
  blueprint_.timeline.check(cursor);
  cancel(held);
  next_ = handed_out_ = cursor;
}

PipelineStats Executor::stats() const {
  const Lock held = lock();
  return stats_;
}

}  // namespace feedline
