// A pipeline's options as numbered integers, so that adding one changes no struct.
#include <climits>
#include <cmath>

#include "c_api/handles.h"

using namespace feedline;
using namespace feedline::c_api;

namespace {

constexpr int64_t kNoSeed = -1;

[[noreturn]] void fail_unknown(feedline_option option) {
  fail_argument("expected a FEEDLINE_OPTION_* as `option`, got {}", option);
}

int within(int64_t value, int least, int most, const char* name) {
  if (value < least || value > most) {
    fail_argument("expected FEEDLINE_OPTION_{} from {} to {}, got {}", name, least, most, value);
  }
  return static_cast<int>(value);
}

void set_option(PipelineOptions& options, feedline_option option, int64_t value) {
  switch (option) {
    case FEEDLINE_OPTION_BATCH_SIZE:
      options.batch_size = within(value, 1, INT_MAX, "BATCH_SIZE");
      return;
    case FEEDLINE_OPTION_NUM_THREADS:
      options.num_threads = within(value, 0, INT_MAX, "NUM_THREADS");
      return;
    case FEEDLINE_OPTION_DEVICE_ID:
      options.device_id = within(value, FEEDLINE_CURRENT_GPU, INT_MAX, "DEVICE_ID");
      if (value == FEEDLINE_CURRENT_GPU) options.device_id.reset();
      return;
    case FEEDLINE_OPTION_SEED:
      options.seed = static_cast<uint64_t>(value);
      if (value == kNoSeed) options.seed.reset();
      return;
    case FEEDLINE_OPTION_PREFETCH_DEPTH:
      options.prefetch_depth = within(value, 1, INT_MAX, "PREFETCH_DEPTH");
      return;
    case FEEDLINE_OPTION_SKIP_ERRORS:
      options.on_error = static_cast<OnError>(within(value, 0, 2, "SKIP_ERRORS"));
      return;
    case FEEDLINE_OPTION_MAX_FAILURE_PERCENT:
      options.max_failure_share = within(value, 0, 100, "MAX_FAILURE_PERCENT") / 100.0;
      return;
    case FEEDLINE_OPTION_OPTIMIZE:
      options.optimize = within(value, 0, 1, "OPTIMIZE") != 0;
      return;
    default:
      fail_unknown(option);
  }
}

int64_t get_option(const PipelineOptions& options, feedline_option option) {
  switch (option) {
    case FEEDLINE_OPTION_BATCH_SIZE:
      return options.batch_size;
    case FEEDLINE_OPTION_NUM_THREADS:
      return options.num_threads;
    case FEEDLINE_OPTION_DEVICE_ID:
      if (!options.device_id) return FEEDLINE_CURRENT_GPU;
      return std::max<int>(*options.device_id, FEEDLINE_NO_GPU);
    case FEEDLINE_OPTION_SEED:
      return options.seed ? static_cast<int64_t>(*options.seed) : kNoSeed;
    case FEEDLINE_OPTION_PREFETCH_DEPTH:
      return options.prefetch_depth;
    case FEEDLINE_OPTION_SKIP_ERRORS:
      return static_cast<int64_t>(options.on_error);
    case FEEDLINE_OPTION_MAX_FAILURE_PERCENT:
      return std::llround(100 * options.max_failure_share);
    case FEEDLINE_OPTION_OPTIMIZE:
      return options.optimize;
    default:
      fail_unknown(option);
  }
}

}  // namespace

feedline_status feedline_graph_set_option(feedline_graph* graph, feedline_option option,
                                          int64_t value) {
  return guarded([&] { set_option(deref(graph, "graph").options, option, value); });
}

feedline_status feedline_graph_get_option(const feedline_graph* graph, feedline_option option,
                                          int64_t* value) {
  return guarded(
      [&] { deref(value, "value") = get_option(deref(graph, "graph").options, option); });
}

feedline_status feedline_pipeline_get_option(const feedline_pipeline* pipeline,
                                             feedline_option option, int64_t* value) {
  return guarded([&] {
    deref(value, "value") = get_option(deref(pipeline, "pipeline").engine.options(), option);
  });
}
