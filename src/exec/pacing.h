// What the executor learns from finished iterations about where and how far ahead to run them.
#pragma once

#include "exec/iteration.h"

namespace feedline {

class Pacing {
 public:
  Pacing(const Blueprint& blueprint, bool is_fed);

  /// How many iterations may be in flight.
  int depth() const { return blueprint_.options.prefetch_depth + extra_depth_; }
  /// Whether the consumer should run an iteration itself, when it asks for it.
  bool runs_inline() const;

  struct Situation {
    bool consumer_waited;
    bool is_ahead;  ///< Everything in flight has finished.
    bool reads_wait;
  };
  void learn(const Iteration& iteration, Situation situation);

 private:
  const Blueprint& blueprint_;
  bool is_fed_;
  bool may_run_inline_;
  int extra_depth_ = 0;
  int64_t recent_nanoseconds_ = INT64_MAX;
};

}  // namespace feedline
