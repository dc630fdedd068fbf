// The CPU's loops over a tile of words.
#pragma once

#include "kernels/arithmetic/words.h"

namespace feedline::arithmetic {

template <class Word>
struct TileKernels {
  void (*widen)(const std::byte* from, DType type, int count, Word* to);
  void (*apply)(const Step& step, Words<Word, int> words);
  /// Stores the low bytes of each word.
  void (*narrow)(const Word* from, int size, int count, std::byte* to);
};

/// For the best vector instructions that the CPU has.
TileKernels<uint32_t> vector_tile_kernels();
TileKernels<uint8_t> byte_tile_kernels();

void apply_costly_to_tile(const Step& step, Words<uint32_t, int> words);
void apply_costly_to_tile(const Step& step, Words<uint64_t, int> words);

// Doubles divide 32-bit integers exactly, and many at a time. Masks keep the loop free of branches.
inline constexpr auto kQuotientByDoubles = [](int32_t a, int32_t b) {
  const uint32_t by_zero = b == 0 ? ~0U : 0, by_minus_one = b == -1 ? ~0U : 0;
  const auto divisor = static_cast<int32_t>((b & ~by_minus_one) | ((by_zero | by_minus_one) & 1));
  const uint32_t result = static_cast<int32_t>(static_cast<double>(a) / divisor);
  return static_cast<int32_t>(((result ^ by_minus_one) - by_minus_one) & ~by_zero);
};

template <class Word>
void widen_words(const std::byte* __restrict from, DType type, int count, Word* __restrict to) {
  dispatch(type, [&]<class T>(std::type_identity<T>) {
    if constexpr (sizeof(T) <= sizeof(Word)) {
      for (int i = 0; i < count; ++i) to[i] = to_word<Word>(copy::load<T>(from + i * sizeof(T)));
    }
  });
}

template <class Word>
void narrow_words(const Word* __restrict from, int size, int count, std::byte* __restrict to) {
  copy::dispatch_size(size, [&]<class Bits>(std::type_identity<Bits>) {
    if constexpr (sizeof(Bits) <= sizeof(Word)) {
      for (int i = 0; i < count; ++i) {
        copy::store(to + i * sizeof(Bits), static_cast<Bits>(from[i]));
      }
    }
  });
}

}  // namespace feedline::arithmetic
