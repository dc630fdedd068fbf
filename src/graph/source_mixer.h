#pragma once

#include <cstdint>
#include <vector>

namespace feedline {

/// A `merges()` operator whose inputs come from different readers. The executor gives each sample
/// to one input, and runs only that input's readers for it.
class SourceMixer {
 public:
  virtual ~SourceMixer() = default;
  /// One for each input.
  virtual const std::vector<double>& weights() const = 0;
  /// In all shards; 0 for as many as the readers have together.
  virtual int64_t samples_per_epoch() const = 0;
};

}  // namespace feedline
