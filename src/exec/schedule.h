// The order of one iteration's work, fixed when the pipeline is built.
#pragma once

#include <string>
#include <vector>

#include "graph/program.h"

namespace feedline {

/// Where an output should be put, for the sake of its consumers.
struct Placement {
  Memory memory = Memory::host;
  bool contiguous = false;
};

/// One operator's turn with one sample.
struct Step {
  enum Action : int8_t { plan, prepare, run, alias, recover };

  int node;
  Action action;
  /// Values whose sample is needed no longer, so that a chain's memory is reused while warm.
  std::vector<ValueRef> releases{};
};

struct Stage {
  enum Kind : int8_t {
    samples,   ///< All threads take samples, and run all `steps` on each with no barrier.
    survey,    ///< A `sees_batch()` node looks at all samples before it plans any.
    allocate,  ///< One block for each contiguous output of a CPU node.
    launch,    ///< A node's work on the whole batch.
    // These three come in a row, the last two only after a `late_verdict()` node. `verify` goes on
    // to a `samples` stage that recovers and then to `redo`, or else jumps past both.
    wait,
    verify,
    redo,
  };

  Kind kind;
  std::vector<int> nodes{};
  std::vector<Step> steps{};
  std::string name{};        ///< For profilers.
  size_t reading_steps = 0;  ///< Up to and including the last that reads files.
};

struct Schedule {
  std::vector<Stage> stages;
  /// The stages from the first call of users' code to just after the last.
  size_t ordered_begin = 0, ordered_end = 0;
  std::vector<std::vector<Placement>> placements;  ///< By node and output.
};

Schedule make_schedule(const Program& program);

}  // namespace feedline
