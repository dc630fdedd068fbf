// Evaluates a formula for each element of an array, with inputs that are broadcast as in NumPy.
#pragma once

#include <array>
#include <span>

#include "feedline/gpu_queue.h"
#include "feedline/shape.h"
#include "kernels/arithmetic/formula.h"

namespace feedline::arithmetic {

struct Operand {
  const std::byte* data = nullptr;
  const Shape* shape = nullptr;  ///< Null for a table.
};

struct Job {
  std::byte* to = nullptr;
  const Shape* shape = nullptr;
  std::array<Operand, kMaxInputs> inputs;
};

/// Runs on the calling thread.
void evaluate(const Formula& formula, const Job& job);

/// One launch. The jobs may be dropped at once.
void evaluate(const Formula& formula, std::span<const Job> jobs, GpuQueue& queue);

}  // namespace feedline::arithmetic
