// Several readers taking turns, each in proportion to its weight.
#pragma once

#include <map>
#include <optional>

#include "graph/program.h"

namespace feedline {

class Mixture {
 public:
  /// None unless the program has a `SourceMixer`.
  static std::optional<Mixture> find(const Program& program);

  struct Turn {
    int source;
    int64_t number;  ///< How many turns that source has had before.
  };

  Turn turn(int64_t serial) const;
  /// From the node of each reader that takes part to its source.
  const std::map<int, int>& members() const { return members_; }
  /// Whether a node comes before the mix, and so lacks the samples of other sources.
  bool has_gaps(int node) const { return has_gaps_[node]; }
  int64_t samples_per_epoch() const { return samples_per_epoch_; }

 private:
  void add_members(const Program& program, int node, int source);
  void find_gaps(const Program& program);
  void check_outputs(const Program& program) const;

  std::vector<double> weights_;
  std::vector<uint64_t> shares_;  // In 2^-32 of the turns that earlier sources leave.
  std::map<int, int> members_;
  std::vector<bool> has_gaps_;
  int64_t samples_per_epoch_ = 0;
};

}  // namespace feedline
