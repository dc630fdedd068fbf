// Hints that keep the inner loops short: they are bound by the number of their instructions.
// Included once per target.
#if defined(FEEDLINE_JPEG_REGISTERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FEEDLINE_JPEG_REGISTERS_INL_H
#undef FEEDLINE_JPEG_REGISTERS_INL_H
#else
#define FEEDLINE_JPEG_REGISTERS_INL_H
#endif

#include <hwy/highway.h>

#undef FEEDLINE_INLINED
#define FEEDLINE_INLINED HWY_ATTR __attribute__((always_inline))

HWY_BEFORE_NAMESPACE();
namespace feedline::jpeg::cpu::HWY_NAMESPACE {

/// Calls `body(i)` for each i in turn, unrolled so surely that arrays indexed by i become
/// registers.
template <int kCount, class Body>
HWY_INLINE void unrolled(Body body) {
  if constexpr (kCount > 0) {
    unrolled<kCount - 1>(body);
    body(kCount - 1);
  }
}

/// Makes the compiler compute `value` here, and forget what it knows about it.
template <class T>
HWY_INLINE T in_register(T value) {
  asm("" : "+r"(value));
  return value;
}

/// With BMI2, a shift by a register keeps its input, and a shift by a constant needs a copy first.
HWY_INLINE int shift_count(int count) {
  return (HWY_TARGET & (HWY_AVX2 | HWY_AVX3)) != 0 ? in_register(count) : count;
}

/// Shifts right by `count` modulo 32, without the register that GCC would spend on the remainder.
HWY_INLINE size_t shift_32(uint32_t value, int count) {
#if HWY_ARCH_X86_64 && (HWY_TARGET & (HWY_AVX2 | HWY_AVX3))
  size_t result;
  asm("shrx %2, %1, %k0" : "=r"(result) : "r"(value), "r"(count));
  return result;
#else
  return value >> (count & 31);
#endif
}

}  // namespace feedline::jpeg::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
