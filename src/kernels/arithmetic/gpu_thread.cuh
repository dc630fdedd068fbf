// What one GPU thread does: it runs each step on a few groups of elements, which pays for reading
// the step. The top two values of the stack are in registers.
#pragma once

#include "kernels/arithmetic/functions.h"
#include "kernels/arithmetic/gpu_plan.h"
#include "kernels/group.h"

namespace feedline::arithmetic {

template <int kCount, class Body>
__device__ __forceinline__ void unrolled(const Body& body) {
#pragma unroll
  for (int i = 0; i < kCount; ++i) body(i);
}

template <class Word>
__device__ __noinline__ Word costly_word(Op op, Lane lane, DType type, Word left, Word right) {
  Word result = 0;
  apply_costly({op, lane, type},
               Words<Word, std::integral_constant<int, 1>>{&left, &right, &result, {}});
  return result;
}

template <class Word, int kGroups>
struct ThreadEvaluator {
  static constexpr int kLength = kGroups * kGroupLength;
  using Registers = Words<Word, std::integral_constant<int, kLength>>;

  const GpuJob& job;
  const IndexTerm* terms;
  int first;  ///< The index of the thread's first element, which may lie before the sample.
  Word top[kLength] = {}, below[kLength] = {};

  __device__ __forceinline__ void run(const GpuFormula& formula) {
    Word spilled[kMaxDepth - 2][kLength];
#pragma unroll 1
    for (int s = 0; s < formula.step_count; ++s) {
      const GpuStep& step = formula.steps[s];
      if (step.short_side != Side::none) {
        apply_with_short(step);
        continue;
      }
      if (is_leaf(step.op)) {
        if (step.slot >= 0) each([&](int i) { spilled[step.slot][i] = below[i]; });
        each([&](int i) { below[i] = top[i]; });
      }
      if (step.op == Op::constant) {
        each([&](int i) { top[i] = static_cast<Word>(step.constant); });
      } else if (step.op <= Op::look_up) {
        load(step, job.inputs[step.input]);
      } else {
        if (is_costly(step.op)) {
          each([&](int i) {
            top[i] = costly_word(step.op, step.lane, step.type, below[i], top[i]);
          });
        } else {
          apply_cheap({step.op, step.lane, step.type}, Registers{below, top, top, {}});
        }
        if (step.slot >= 0) each([&](int i) { below[i] = spilled[step.slot][i]; });
      }
    }
    if (!formula.stores_bits) convert_reals(formula);
    with_size(formula.output_size, [&](auto bits) { store<typename decltype(bits)::type>(); });
  }

  template <class Body>
  __device__ __forceinline__ static void each(const Body& body) {
    unrolled<kLength>(body);
  }

  template <class Body>
  __device__ __forceinline__ static void with_size(int size, const Body& body) {
    copy::dispatch_size(size, [&](auto bits) {
      if constexpr (sizeof(typename decltype(bits)::type) <= sizeof(Word)) body(bits);
    });
  }

  /// How far element `i` lies from the first.
  __device__ __forceinline__ static constexpr int distance(int i) {
    return i / kGroupLength * kGroupDistance + i % kGroupLength;
  }

  /// Whether all the thread's elements lie within the sample.
  __device__ __forceinline__ bool is_whole() const {
    return first >= 0 && first + distance(kLength - 1) < job.count;
  }

  __device__ __forceinline__ void apply_with_short(const GpuStep& step) {
    Word values[kGroupLength];
    if (step.input < 0) {
      unrolled<kGroupLength>([&](int i) { values[i] = static_cast<Word>(step.constant); });
    } else {
      load_short(step, job.inputs[step.input], values);
    }
    Word repeated[kLength];
    each([&](int i) { repeated[i] = values[i % kGroupLength]; });
    const Step plain{step.op, step.lane};
    __builtin_assume(is_binary(plain.op));
    if (step.short_side == Side::right)
      return apply_cheap(plain, Registers{top, repeated, top, {}});
    __builtin_assume(plain.op <= Op::max && plain.op >= Op::subtract);
    apply_cheap(plain, Registers{repeated, top, top, {}});
  }

  // Its elements are 4 or 8 bytes, and are their own words.
  __device__ __forceinline__ void load_short(const GpuStep& step, const GpuOperand& operand,
                                             Word* values) const {
    // The thread's first group may begin before the sample; its second has the same values.
    find_offsets<kGroupLength>(operand, values,
                               [&](int i) -> uint32_t { return first + kGroupDistance + i; });
    unrolled<kGroupLength>([&](int i) {
      values[i] = sizeof(Word) == 4 || step.size == 4
                      ? copy::load<uint32_t>(operand.data + values[i] * sizeof(uint32_t))
                      : copy::load<Word>(operand.data + values[i] * sizeof(Word));
    });
  }

  __device__ __forceinline__ void load(const GpuStep& step, const GpuOperand& operand) {
    const bool is_input = step.op == Op::input;
    if (is_input && operand.term_count == 0 && operand.stride == 1 && is_whole()) {
      with_size(step.size, [&](auto bits) { load_dense<typename decltype(bits)::type>(operand); });
    } else {
      if (is_input) {
        // Elements outside the sample read what its last one does.
        const uint32_t last = job.count - 1;
        find_offsets<kLength>(operand, top, [&](int i) {
          return min(static_cast<uint32_t>(first + distance(i)), last);
        });
      } else {
        each([&](int i) { top[i] = min(top[i], static_cast<Word>(step.constant)); });
      }
      const std::byte* from = operand.data;
      with_size(step.size, [&](auto bits) {
        using Bits = typename decltype(bits)::type;
        each([&](int i) { top[i] = copy::load<Bits>(from + top[i] * sizeof(Bits)); });
      });
    }
    if (is_input && step.type >= DType::int8 && step.size < sizeof(Word)) extend(step.type);
    if (step.to_float32) {
      each([&](int i) {
        top[i] = to_word<Word>(static_cast<float>(from_word<std::make_signed_t<Word>>(top[i])));
      });
    }
  }

  template <class Bits>
  __device__ __forceinline__ void load_dense(const GpuOperand& operand) {
    const std::byte* from = operand.data + first * sizeof(Bits);
    if (!Group<Bits>::is_aligned(from)) {
      return each([&](int i) { top[i] = copy::load<Bits>(from + distance(i) * sizeof(Bits)); });
    }
    Group<Bits> groups[kGroups];
    unrolled<kGroups>([&](int g) {
      groups[g] = copy::load<Group<Bits>>(from + g * kGroupDistance * sizeof(Bits));
    });
    each([&](int i) { top[i] = groups[i / kGroupLength].get(i % kGroupLength); });
  }

  template <int kCount, class Index>
  __device__ __forceinline__ void find_offsets(const GpuOperand& operand, Word* offsets,
                                               const Index& index) const {
    unrolled<kCount>([&](int i) { offsets[i] = index(i) * operand.stride; });
#pragma unroll 1
    for (int t = 0; t < operand.term_count; ++t) {
      const IndexTerm term = terms[operand.first_term + t];
      unrolled<kCount>([&](int i) {
        offsets[i] =
            static_cast<uint32_t>(offsets[i]) + term.divisor.divide(index(i)) * term.factor;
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
  __device__ __forceinline__ void convert_reals(const GpuFormula& formula) {
    using Real = std::conditional_t<sizeof(Word) == sizeof(double), double, float>;
    if (sizeof(Real) > sizeof(float) && formula.result == Lane::float32) {
      each([&](int i) { top[i] = to_word<Word>(static_cast<Real>(from_word<float>(top[i]))); });
    }
    dispatch(formula.output, [&](auto tag) {
      using T = typename decltype(tag)::type;
      if constexpr (sizeof(T) <= sizeof(Word)) {
        each([&](int i) { top[i] = converted<T>(from_word<Real>(top[i])); });
      }
    });
  }

  // As `convert`; the instruction itself saturates, and takes NaN to zero.
  template <class T, class Real>
  __device__ __forceinline__ static copy::BitsOf<T> converted(Real value) {
    if constexpr (std::is_same_v<Real, float> && std::is_integral_v<T> &&
                  !std::is_same_v<T, bool> && sizeof(T) < 4) {
      const int whole = __float2int_rz(value + copysignf(kBelowHalf<float>, value));
      return min(max(whole, int{std::numeric_limits<T>::min()}),
                 int{std::numeric_limits<T>::max()});
    } else {
      return copy::same_bits<copy::BitsOf<T>>(convert<T>(value));
    }
  }

  template <class Bits>
  __device__ __forceinline__ void store() const {
    std::byte* to = job.to + int64_t{first} * static_cast<int>(sizeof(Bits));
    if (!is_whole()) {
      const uint32_t count = job.count;
      return each([&](int i) {
        if (static_cast<uint32_t>(first + distance(i)) >= count) return;
        copy::store(to + distance(i) * sizeof(Bits), static_cast<Bits>(top[i]));
      });
    }
    unrolled<kGroups>([&](int g) {
      Group<Bits> group{};
      unrolled<kGroupLength>(
          [&](int i) { group.add(i, static_cast<Bits>(top[g * kGroupLength + i])); });
      copy::store(to + g * kGroupDistance * sizeof(Bits), group);
    });
  }
};

}  // namespace feedline::arithmetic
