// Gives each sample its slot: an epoch and a position, from which its record and its random
// numbers follow.
#pragma once

#include <map>
#include <optional>

#include "exec/sampler.h"
#include "graph/program.h"

namespace feedline {

/// The samples of one iteration.
struct Slots {
  Cursor begin;
  Cursor end;
  int count = 0;
};

class Timeline {
 public:
  /// The program's readers must be open. The first of them defines the epochs.
  Timeline(const Program& program, int batch_size);

  const std::map<int, Sampler>& samplers() const { return samplers_; }
  std::optional<LastBatch> epochs() const { return last_batch_; }
  /// No iteration may be in flight.
  void use_epochs(LastBatch last_batch) { last_batch_ = last_batch; }
  std::optional<int64_t> epoch_steps(LastBatch last_batch) const;
  void check(Cursor cursor) const;

  /// The iteration that starts at `begin`. `offered` is the size that batch sources ask for.
  Slots next(Cursor begin, std::optional<int> offered) const;
  RandomStream random(uint64_t key, const Slots& slots, int index) const;
  int64_t record(int node, const Slots& slots, int index) const;

 private:
  const Sampler* first() const { return samplers_.empty() ? nullptr : &samplers_.begin()->second; }
  Place place(const Slots& slots, int index) const;

  std::map<int, Sampler> samplers_;  // By node.
  int batch_size_;
  std::optional<LastBatch> last_batch_;
};

}  // namespace feedline
