// The CPU's inner loop: it adds rows of elements to a row of accumulators.
#pragma once

#include "kernels/reduce/reducers.h"

namespace feedline::reduce {

template <class Reducer>
struct Rows {
  using Held = typename Reducer::Held;

  const std::byte* from;
  int64_t row_step;  ///< In elements.
  int row_count;
  int width;
  Held* first;
  Held* second;
  const Held* pivots;
};

/// Takes `kAtOnce` rows for each visit of the accumulators.
template <class Reducer, class T, int kAtOnce, class Held = typename Reducer::Held>
void add_some_rows(const std::byte* __restrict from, int64_t row_step, int width,
                   Held* __restrict first, Held* __restrict second, const Held* __restrict pivots) {
  for (int i = 0; i < width; ++i) {
    Held one = first[i], other = second[i];
    for (int row = 0; row < kAtOnce; ++row) {
      Reducer::add(one, other, copy::load<T>(from + (row * row_step + i) * sizeof(T)), pivots[i]);
    }
    first[i] = one;
    second[i] = other;
  }
}

template <class Reducer, class T, int kAtOnce>
void add_rows(const Rows<Reducer> rows) {
  const std::byte* from = rows.from;
  int left = rows.row_count;
  if constexpr (kAtOnce > 1) {
    for (; left >= kAtOnce; left -= kAtOnce, from += kAtOnce * rows.row_step * sizeof(T)) {
      add_some_rows<Reducer, T, kAtOnce>(from, rows.row_step, rows.width, rows.first, rows.second,
                                         rows.pivots);
    }
  }
  for (; left > 0; --left, from += rows.row_step * sizeof(T)) {
    add_some_rows<Reducer, T, 1>(from, 0, rows.width, rows.first, rows.second, rows.pivots);
  }
}

/// The same for uint8 and float32, with the best vector instructions that the CPU has.
struct RowKernels {
  void (*byte_moments)(Rows<ByteMoments>);
  void (*float_moments)(Rows<RealMoments>);
  void (*least_byte)(Rows<Least<int32_t>>);
  void (*least_float)(Rows<Least<int32_t>>);
};

RowKernels row_kernels();

}  // namespace feedline::reduce
