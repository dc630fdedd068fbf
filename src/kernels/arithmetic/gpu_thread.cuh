// What one GPU thread does: it runs each step on a few groups of elements, which pays for reading
// the step. The top two values of the stack are in registers.
#pragma once

#include "kernels/arithmetic/functions.h"
#include "kernels/arithmetic/gpu_plan.h"
#include "kernels/arithmetic/group.h"

namespace feedline::arithmetic {

template <class Word>
__device__ __noinline__ Word costly_word(Op op, Lane lane, DType type, Word left, Word right) {
  Word result = 0;
  apply_costly({op, lane, type},
               Words<Word, std::integral_constant<int, 1>>{&left, &right, &result, {}});
  return result;
}

/// The groups lie `kThreads` groups apart, so that a warp's accesses are contiguous.
template <class Word, int kGroups, int kThreads>
struct ThreadEvaluator {
  static constexpr int kLength = kGroups * kGroupLength;
  static constexpr int kBlockElements = kLength * kThreads;

  const GpuJob& job;
  const IndexTerm* terms;
  int first;      ///< The index of the thread's first element, which may lie before the sample.
  bool is_whole;  ///< Whether all its elements lie within the sample.
  Word top[kLength] = {}, below[kLength] = {};

  __device__ __forceinline__ void run(const Formula& formula) {
    Word spilled[kMaxDepth - 2][kLength];
    int depth = 0;
#pragma unroll 1
    for (int s = 0; s < formula.step_count; ++s) {
      const Step& step = formula.steps[s];
      if (is_leaf(step.op)) {
        if (depth >= 2) each([&](int i) { spilled[depth - 2][i] = below[i]; });
        each([&](int i) { below[i] = top[i]; });
        ++depth;
      }
      if (step.op == Op::constant) {
        each([&](int i) { top[i] = static_cast<Word>(step.constant); });
      } else if (step.op <= Op::look_up) {
        load(step, job.inputs[step.input]);
      } else if (is_costly(step.op)) {
        each([&](int i) { top[i] = costly_word(step.op, step.lane, step.type, below[i], top[i]); });
      } else {
        apply_cheap(step, Words<Word, std::integral_constant<int, kLength>>{below, top, top, {}});
      }
      if (is_binary(step.op) && --depth >= 2) {
        each([&](int i) { below[i] = spilled[depth - 2][i]; });
      }
    }
    if (!formula.stores_bits()) convert_reals(formula);
    with_size(formula.output, [&](auto bits) { store<typename decltype(bits)::type>(); });
  }

  template <class Body>
  __device__ __forceinline__ static void each(const Body& body) {
#pragma unroll
    for (int i = 0; i < kLength; ++i) body(i);
  }

  template <class Body>
  __device__ __forceinline__ static void with_size(DType type, const Body& body) {
    copy::dispatch_size(size_of(type), [&](auto bits) {
      if constexpr (sizeof(typename decltype(bits)::type) <= sizeof(Word)) body(bits);
    });
  }

  /// How far element `i` lies from the first.
  __device__ __forceinline__ static constexpr int distance(int i) {
    return i / kGroupLength * kGroupLength * kThreads + i % kGroupLength;
  }

  __device__ __forceinline__ void load(const Step& step, const GpuOperand operand) {
    const std::byte* from = operand.data + int64_t{first} * size_of(step.type);
    const bool is_input = step.op == Op::input, is_plain = is_input && operand.term_count == 0;
    if (is_plain && operand.stride == 0) {
      with_size(step.type, [&](auto bits) {
        const Word scalar = copy::load<typename decltype(bits)::type>(operand.data);
        each([&](int i) { top[i] = scalar; });
      });
    } else if (is_plain && is_whole) {
      with_size(step.type, [&](auto bits) { load_dense<typename decltype(bits)::type>(from); });
    } else {
      is_input ? find_offsets(operand) : limit_offsets(static_cast<Word>(step.constant));
      with_size(step.type, [&](auto bits) {
        using Bits = typename decltype(bits)::type;
        each([&](int i) { top[i] = copy::load<Bits>(operand.data + top[i] * sizeof(Bits)); });
      });
    }
    if (is_input) extend(step.type);
  }

  template <class Bits>
  __device__ __forceinline__ void load_dense(const std::byte* from) {
    if (!Group<Bits>::is_aligned(from)) {
      return each([&](int i) { top[i] = copy::load<Bits>(from + distance(i) * sizeof(Bits)); });
    }
    Group<Bits> groups[kGroups];
#pragma unroll
    for (int g = 0; g < kGroups; ++g) {
      groups[g] = copy::load<Group<Bits>>(from + distance(g * kGroupLength) * sizeof(Bits));
    }
    each([&](int i) { top[i] = groups[i / kGroupLength].get(i % kGroupLength); });
  }

  __device__ __forceinline__ void limit_offsets(Word last) {
    each([&](int i) { top[i] = top[i] < last ? top[i] : last; });
  }

  // Elements outside the sample read what its last one does.
  __device__ __forceinline__ void find_offsets(const GpuOperand& operand) {
    const uint32_t last = job.count - 1;
    const auto index = [&](int i) {
      const uint32_t wanted = first + distance(i);
      return wanted < last ? wanted : last;
    };
    each([&](int i) { top[i] = index(i) * operand.stride; });
#pragma unroll 1
    for (int t = 0; t < operand.term_count; ++t) {
      const IndexTerm term = terms[operand.first_term + t];
      each([&](int i) {
        top[i] = static_cast<uint32_t>(top[i]) + term.divisor.divide(index(i)) * term.factor;
      });
    }
  }

  // From an element's bits to its word.
  __device__ __forceinline__ void extend(DType type) {
    dispatch(type, [&](auto tag) {
      using T = typename decltype(tag)::type;
      if constexpr (sizeof(T) < sizeof(Word) && !std::is_floating_point_v<T> &&
                    (!std::is_unsigned_v<T> || std::is_same_v<T, bool>)) {
        each([&](int i) { top[i] = to_word<Word>(from_word<T>(top[i])); });
      }
    });
  }

  // From words to the bits of the output's elements.
  __device__ __forceinline__ void convert_reals(const Formula& formula) {
    using Real = std::conditional_t<sizeof(Word) == sizeof(double), double, float>;
    if (sizeof(Real) > sizeof(float) && formula.result == Lane::float32) {
      each([&](int i) { top[i] = to_word<Word>(static_cast<Real>(from_word<float>(top[i]))); });
    }
    dispatch(formula.output, [&](auto tag) {
      using T = typename decltype(tag)::type;
      if constexpr (sizeof(T) <= sizeof(Word)) {
        each([&](int i) {
          top[i] = copy::same_bits<copy::BitsOf<T>>(convert<T>(from_word<Real>(top[i])));
        });
      }
    });
  }

  template <class Bits>
  __device__ __forceinline__ void store() const {
    std::byte* to = job.to + int64_t{first} * static_cast<int>(sizeof(Bits));
    if (!is_whole) {
      const uint32_t count = job.count;
      return each([&](int i) {
        if (static_cast<uint32_t>(first + distance(i)) >= count) return;
        copy::store(to + distance(i) * sizeof(Bits), static_cast<Bits>(top[i]));
      });
    }
#pragma unroll
    for (int start = 0; start < kLength; start += kGroupLength) {
      Group<Bits> group{};
      for (int i = 0; i < kGroupLength; ++i) group.add(i, static_cast<Bits>(top[start + i]));
      copy::store(to + distance(start) * sizeof(Bits), group);
    }
  }
};

}  // namespace feedline::arithmetic
