// A separable job as passes over two axes each.
#pragma once

#include "kernels/filter/convolve.h"

namespace feedline::filter {

struct WindowView {
  const float* weights;
  int radius;
};

inline constexpr float kUnitWeight = 1;

/// Filters each row, and then each column, of a plane with a depth of 1.
struct Pass {
  Planes planes;
  WindowView down, across;
  const float* addend;  ///< Null, or earlier terms' sums, which may be in the output's place.
};

inline bool has_depth_pass(const SeparableTerm& term) {
  return term[0].size() > 1 || term[0][0] != 1;
}

/// How many floats `for_each_pass` needs.
inline int64_t scratch_floats(const SeparableJob& job) {
  bool is_deep = false;
  for (const SeparableTerm& term : job.terms) is_deep |= has_depth_pass(term);
  const int planes = (job.terms.size() > 1 ? 1 : 0) + (is_deep ? 1 : 0);
  return planes * job.planes.extents.volume() * job.planes.channels;
}

inline constexpr int kMaxStages = 6;

/// Calls `use(stage, pass)` in order, for up to three terms. Passes of one stage are independent.
template <class Use>
void for_each_pass(const SeparableJob& job, float* scratch, const Use& use) {
  const auto view = [](const HalfWindow& window) {
    return WindowView{window.data(), static_cast<int>(window.size()) - 1};
  };
  const auto bytes = [](float* floats) { return reinterpret_cast<std::byte*>(floats); };
  const Planes& whole = job.planes;
  const auto [depth, height, width] = whole.extents;
  const int slice = height * width * whole.channels;
  float* const sums = scratch;
  float* const flat = scratch + (job.terms.size() > 1 ? int64_t{depth} * slice : 0);
  int stage = 0;
  for (const SeparableTerm& term : job.terms) {
    const bool is_last = &term == &job.terms.back();
    std::byte* const to = is_last ? whole.to : bytes(sums);
    const DType to_type = is_last ? whole.to_type : DType::float32;
    const float* const addend = &term == job.terms.data() ? nullptr : sums;
    const bool is_deep = has_depth_pass(term);
    for (int64_t at = 0; at < int64_t{depth} * slice; at += slice) {
      use(stage, Pass{{whole.from + at * size_of(whole.from_type),
                       is_deep ? bytes(flat + at) : to + at * size_of(to_type),
                       whole.from_type,
                       is_deep ? DType::float32 : to_type,
                       {1, height, width},
                       whole.channels},
                      view(term[1]),
                      view(term[2]),
                      is_deep || addend == nullptr ? nullptr : addend + at});
    }
    if (is_deep) {
      use(stage + 1, Pass{{bytes(flat), to, DType::float32, to_type, {1, depth, slice}, 1},
                          view(term[0]),
                          {&kUnitWeight, 0},
                          addend});
    }
    stage += 2;
  }
}

}  // namespace feedline::filter
