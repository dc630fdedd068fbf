#include "feedline/pipeline.h"

#include <random>

#include "core/fail.h"
#include "core/limits.h"
#include "core/process.h"
#include "device/runtime.h"
#include "exec/executor.h"

namespace feedline {
namespace {

void check_range(const char* name, int value, int least, int most) {
  if (value < least || value > most) {
    fail_argument("expected `{}` from {} to {}, got {}", name, least, most, value);
  }
}

PipelineOptions completed(PipelineOptions options) {
  check_limit_variables();
  check_range("batch_size", options.batch_size, 1, 1 << 24);
  check_range("num_threads", options.num_threads, 0, 4096);
  check_range("prefetch_queue_depth", options.prefetch_depth, 1, 4096);
  if (!(options.max_failure_share >= 0 && options.max_failure_share <= 1)) {
    fail_argument("expected `max_failure_share` from 0 to 1, got {}", options.max_failure_share);
  }
  if (options.num_threads == 0) options.num_threads = usable_cores();
  if (!options.seed) {
    std::random_device entropy;
    options.seed = (uint64_t{entropy()} << 32 | entropy()) >> 1;
  }
  return options;
}

void choose_gpu(PipelineOptions& options) {
  if (options.device_id.value_or(0) < 0) {
    fail(ErrorKind::device, "expected a pipeline that may use a GPU, got a CPU-only device_id");
  }
  cuda::require_device(options.device_id.value_or(0));
  if (!options.device_id) options.device_id = cuda::current_device();
}

void open_node(const ProgramNode& node, PipelineOptions& options) {
  try {
    if (node.device == Device::gpu) choose_gpu(options);
    node.op->open({options.batch_size, options.device_id.value_or(0)});
  } catch (const Error& error) {
    throw node.blame(error);
  }
}

Blueprint make_blueprint(const Graph& graph, PipelineOptions options) {
  if (!options.output_names.empty() && options.output_names.size() != graph.outputs().size()) {
    fail_argument("expected a name for each of {} outputs, got {}", graph.outputs().size(),
                  options.output_names.size());
  }
  Program program = compile(graph, *options.seed, options.optimize);
  bool uses_gpu = false;
  for (const ProgramNode& node : program.nodes) {
    open_node(node, options);
    uses_gpu |= node.device == Device::gpu;
  }
  Schedule schedule = make_schedule(program);
  Timeline timeline(program, options.batch_size);
  return {options,  std::move(program), std::move(schedule), std::move(timeline),
          uses_gpu, sign_graph(graph)};
}

struct NamedInput {
  int node;
  FedSource& source;
};

NamedInput find_input(const Program& program, std::string_view name) {
  std::string known;
  for (int index = 0; index < std::ssize(program.nodes); ++index) {
    const ProgramNode& node = program.nodes[index];
    auto* source = dynamic_cast<FedSource*>(node.op.get());
    if (source == nullptr) continue;
    if (node.name == name) return {index, *source};
    known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", node.name);
  }
  fail_argument(R"(expected the name of an input that an output depends on ({}), got "{}")",
                known.empty() ? "there is none" : known, name);
}

}  // namespace

Pipeline::Pipeline(const Graph& graph, const PipelineOptions& options)
    : executor_(std::make_unique<Executor>(make_blueprint(graph, completed(options)))) {}

Pipeline::~Pipeline() {
  // After a fork there are no threads to stop, and their locks may be held for ever.
  if (executor_ && executor_->is_orphaned()) std::ignore = executor_.release();
}

Pipeline::Pipeline(Pipeline&&) noexcept = default;

Pipeline& Pipeline::operator=(Pipeline&& other) noexcept {
  executor_.swap(other.executor_);
  return *this;
}

const PipelineOptions& Pipeline::options() const { return executor_->blueprint().options; }

std::vector<Device> Pipeline::output_devices() const {
  const Program& program = executor_->blueprint().program;
  std::vector<Device> devices;
  devices.reserve(program.outputs.size());
  for (const ValueRef output : program.outputs) devices.push_back(program.device_of(output));
  return devices;
}

std::vector<std::string> Pipeline::input_names() const {
  std::vector<std::string> names;
  for (InputInfo& input : inputs()) names.push_back(std::move(input.name));
  return names;
}

std::vector<InputInfo> Pipeline::inputs() const {
  std::vector<InputInfo> inputs;
  for (const ProgramNode& node : executor_->blueprint().program.nodes) {
    if (const auto* source = dynamic_cast<const FedSource*>(node.op.get())) {
      inputs.push_back({source->declaration(), node.name, node.device});
    }
  }
  return inputs;
}

std::vector<ReaderInfo> Pipeline::readers() const {
  const Blueprint& blueprint = executor_->blueprint();
  std::vector<ReaderInfo> readers;
  for (int index = 0; index < std::ssize(blueprint.program.nodes); ++index) {
    const ProgramNode& node = blueprint.program.nodes[index];
    if (const Sampler* sampler = blueprint.timeline.sampler(index)) {
      readers.push_back({node.name, sampler->sample_count(), sampler->sampling()});
    } else if (index == blueprint.timeline.leader_node()) {
      const Sampling& sampling = blueprint.timeline.stream()->sampling();
      readers.push_back(
          {node.name, sampling.samples_per_epoch > 0 ? sampling.samples_per_epoch : -1, sampling});
    }
  }
  return readers;
}

void Pipeline::feed(std::string_view input, std::span<const ArrayView> samples,
                    const FeedOptions& options) {
  push(input, accept(input, samples, options));
}

ProvidedBatch Pipeline::accept(std::string_view input, std::span<const ArrayView> samples,
                               const FeedOptions& options) const {
  const Blueprint& blueprint = executor_->blueprint();
  const auto [node, source] = find_input(blueprint.program, input);
  try {
    if (std::ssize(samples) > blueprint.options.batch_size) {
      fail_argument("expected at most {} samples, the pipeline's batch_size, got {}",
                    blueprint.options.batch_size, samples.size());
    }
    return source.accept(samples, options, blueprint.schedule.placements[node][0].memory,
                         blueprint.device_id());
  } catch (const Error& error) {
    throw blueprint.program.nodes[node].blame(
        {error.kind(), fmt::format(R"(input "{}": {})", input, error.what())});
  }
}

void Pipeline::push(std::string_view input, ProvidedBatch batch) {
  executor_->push(find_input(executor_->blueprint().program, input).source, std::move(batch));
}

void Pipeline::clear_input(std::string_view input) {
  executor_->clear(find_input(executor_->blueprint().program, input).source);
}

bool Pipeline::prefetch() { return executor_->prefetch(); }

bool Pipeline::wait_for(std::chrono::nanoseconds timeout) { return executor_->wait_for(timeout); }

Outputs Pipeline::run() { return executor_->run(); }

void Pipeline::cancel() {
  if (!executor_->is_orphaned()) executor_->cancel();
}

void Pipeline::share_order(int rank, int world_size) {
  check_range("world_size", world_size, 1, 1 << 18);
  check_range("rank", rank, 0, world_size - 1);
  executor_->share_order({rank, world_size});
}

void Pipeline::use_epochs(LastBatch last_batch) { executor_->use_epochs(last_batch); }

std::optional<int64_t> Pipeline::epoch_steps(LastBatch last_batch) const {
  return executor_->epoch_steps(last_batch);
}

Cursor Pipeline::cursor() const { return executor_->cursor(); }

int Pipeline::last_size() const { return executor_->last_size(); }

void Pipeline::seek(const Cursor& cursor) { executor_->seek(cursor); }

std::string Pipeline::checkpoint() const { return executor_->checkpoint().encode(); }

void Pipeline::restore(std::string_view checkpoint) {
  executor_->restore(Checkpoint::decode(checkpoint));
}

std::string Pipeline::explain() const { return feedline::explain(executor_->blueprint().program); }

PipelineStats Pipeline::stats() const { return executor_->stats(); }

}  // namespace feedline
