#pragma once

#include <span>

#include "feedline/operator.h"
#include "io/numbers.h"

namespace feedline {

/// Gives numbers that were read from text as an array.
class NumberOutput {
 public:
  explicit NumberOutput(Operator* owner);

  /// Call from `configure`.
  void check() const;
  /// `found` is their shape, unless the user asked for another.
  void write(const SampleContext& sample, std::span<const Number> numbers, DType type,
             const Shape& found) const;

 private:
  Shape shape_for(int64_t count) const;

  Arg<std::vector<int64_t>> shape_;
};

}  // namespace feedline
