// Fills arrays from a distribution: a small functor that turns one element's random bits into its
// value. An element depends only on its index, so both devices give the same array.
#pragma once

#include <span>

#include "core/convert.h"
#include "core/dispatch.h"
#include "device/runtime.h"
#include "feedline/gpu_queue.h"
#include "feedline/random.h"
#include "kernels/copy/unit.h"

namespace feedline {

/// `Distribution` has `FEEDLINE_HD Number operator()(uint64_t bits, const double* table) const`.
/// Its result is converted to `type`.
template <class Distribution>
struct GenerateJob {
  std::byte* to = nullptr;
  DType type = DType::float32;
  int64_t count = 0;
  RandomStream random;
  Distribution distribution;
  /// Parameters of any length, in host memory.
  const double* table = nullptr;
  size_t table_size = 0;
};

/// Writes elements `2 * pair` and `2 * pair + 1`, whose bits come from one Philox block.
template <class Distribution>
FEEDLINE_HD void generate_pair(const GenerateJob<Distribution>& job, int64_t pair) {
  const uint64_t index = 2 * static_cast<uint64_t>(pair);
  // Spelled with `|`, so that compilers see that the block is shared.
  const uint64_t first_bits = job.random.bits_at(index),
                 second_bits = job.random.bits_at(index | 1);
  const auto first = job.distribution(first_bits, job.table);
  const auto second = job.distribution(second_bits, job.table);
  dispatch(job.type, [&](auto type) {
    using T = typename decltype(type)::type;
    copy::store(job.to + index * sizeof(T), convert<T>(first));
    if (2 * pair + 1 < job.count) copy::store(job.to + (index + 1) * sizeof(T), convert<T>(second));
  });
}

/// Runs on the calling thread.
template <class Distribution>
[[gnu::flatten]] void run_generate(const GenerateJob<Distribution>& job) {
  const GenerateJob<Distribution> local = job;  // The stores cannot alias a copy.
  for (int64_t pair = 0; 2 * pair < local.count; ++pair) generate_pair(local, pair);
}

/// One launch. generate.cu has a line for each distribution.
template <class Distribution>
FEEDLINE_CUDA_FUNCTION(void launch_generate(std::span<const GenerateJob<Distribution>> jobs,
                                            GpuQueue& queue));

}  // namespace feedline
