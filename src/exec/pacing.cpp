#include "exec/pacing.h"

#include "core/limits.h"

namespace feedline {
namespace {

// An iteration shorter than this costs less than waking a worker and being woken in turn.
constexpr int64_t kInlineNanoseconds = 30'000;

// While the consumer has to wait, a pipeline that only reads overlaps more iterations than its
// prefetch depth, to keep the threads, the bus and the GPU busy at once.
constexpr int64_t kMostExtraIterations = 6;

}  // namespace

Pacing::Pacing(const Blueprint& blueprint, bool is_fed)
    : blueprint_(blueprint),
      is_fed_(is_fed),
      may_run_inline_(!blueprint.uses_gpu &&
                      std::ranges::none_of(blueprint.program.nodes, [](const ProgramNode& node) {
                        return node.schema->is_callback;
                      })) {}

bool Pacing::runs_inline() const {
  return may_run_inline_ && recent_nanoseconds_ < kInlineNanoseconds;
}

void Pacing::learn(const Iteration& iteration, Situation situation) {
  int64_t nanoseconds = 0;
  size_t bytes = iteration.gpu_scratch_bytes + iteration.frame.temporary_bytes;
  for (const NodeRun& run : iteration.frame.nodes) {
    nanoseconds += run.nanoseconds;
    bytes += run.output_bytes;
  }
  // Collecting the outputs is not in the operators' time; a byte costs about 0.1 ns to copy.
  for (const Batch& batch : iteration.outputs.batches) {
    nanoseconds += static_cast<int64_t>(batch.like().bytes()) * batch.size() / 10;
  }
  recent_nanoseconds_ =
      std::max(nanoseconds, recent_nanoseconds_ == INT64_MAX ? 0 : recent_nanoseconds_ / 2);

  if (is_fed_) return;
  int64_t most = blueprint_.uses_gpu ? kMostExtraIterations : 0;
  int64_t wanted =
      extra_depth_ + (situation.consumer_waited ? 1 : -static_cast<int>(situation.is_ahead));
  if (situation.reads_wait) {
    // Enough samples for every reading thread, even while one batch waits for a straggler.
    const int64_t for_reading =
        divide_up(ReadAhead::kThreads, std::max(iteration.frame.size(), 1)) + 1;
    most += for_reading;
    wanted = std::max(wanted, for_reading);
  }
  const int64_t affordable =
      limit_of(Limit::read_ahead_bytes) / static_cast<int64_t>(std::max<size_t>(bytes, 1)) -
      blueprint_.options.prefetch_depth;
  extra_depth_ = static_cast<int>(std::max<int64_t>(std::min({wanted, affordable, most}), 0));
}

}  // namespace feedline
