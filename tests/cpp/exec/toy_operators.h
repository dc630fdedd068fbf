// Operators on scalars, so that the executor's tests need no other part of the library.
#pragma once

#include <atomic>
#include <vector>

#include "feedline/pipeline.h"

namespace feedline::toy {

/// How often `toy.record` has been called, and whether it ever saw its input decrease.
extern std::atomic<int> record_calls;
extern std::atomic<bool> record_saw_disorder;

inline std::vector<int64_t> values(const Batch& batch) {
  std::vector<int64_t> all;
  for (const Tensor& sample : batch.samples()) all.push_back(*sample.as<int64_t>());
  return all;
}

/// Queues a batch of scalars for an `external_source`.
inline void feed(Pipeline& pipeline, std::string_view input, std::vector<int64_t> numbers) {
  std::vector<ArrayView> samples;
  samples.reserve(numbers.size());
  for (int64_t& number : numbers) {
    samples.push_back({{{DType::int64}, reinterpret_cast<std::byte*>(&number)}});
  }
  pipeline.feed(input, samples);
}

}  // namespace feedline::toy
