#include "kernels/arithmetic/tile_kernels.h"

#include "kernels/arithmetic/float_functions.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/arithmetic/tile_kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::arithmetic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tile = Words<uint32_t, int>;

// Compilers vectorize the cheap steps, once they are inlined here, but not these. Returns how many
// words it has done.
int apply_to_vectors([[maybe_unused]] const Step& step, [[maybe_unused]] Tile tile) {
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
  return 0;
#else
  const hn::ScalableTag<float> floats;
  const hn::RebindToUnsigned<decltype(floats)> words;
  const auto lanes = static_cast<int>(hn::Lanes(floats));
  const auto map = [&](const auto& function) HWY_ATTR {
    int i = 0;
    for (; i + lanes <= tile.count; i += lanes) {
      const auto values = hn::BitCast(floats, hn::LoadU(words, tile.right + i));
      hn::StoreU(hn::BitCast(words, function(values)), words, tile.to + i);
    }
    return i;
  };
  switch (step.op) {
    case Op::floor:
      return map([](auto x) HWY_ATTR { return hn::Floor(x); });
    case Op::ceil:
      return map([](auto x) HWY_ATTR { return hn::Ceil(x); });
    case Op::sqrt:
      return map([](auto x) HWY_ATTR { return hn::Sqrt(x); });
    case Op::rsqrt:
      return map([&](auto x) HWY_ATTR { return hn::Div(hn::Set(floats, 1), hn::Sqrt(x)); });
    default:
      return 0;
  }
#endif
}

[[gnu::flatten]] void apply(const Step& step, Tile tile) {
  if (!is_costly(step.op)) return apply_cheap(step, tile);
  if (step.op == Op::quotient && step.lane == Lane::signed_integer) {
    return tile.combine<int32_t>(kQuotientByDoubles);
  }
  const auto fall_back = [&](Tile rest) { apply_costly_to_tile(step, rest); };
  if (step.op == Op::exp) return apply_float_function<FloatExp>(tile, fall_back);
  if (step.op == Op::log) return apply_float_function<FloatLog>(tile, fall_back);
  if (step.op == Op::sin) return apply_float_function<FloatSine<false>>(tile, fall_back);
  if (step.op == Op::cos) return apply_float_function<FloatSine<true>>(tile, fall_back);
  if (step.op == Op::pow && step.lane == Lane::float32) {
    return apply_float_function<FloatPow>(tile, fall_back);
  }
  const int done = apply_to_vectors(step, tile);
  apply_costly_to_tile(
      step, Tile{tile.left + done, tile.right + done, tile.to + done, tile.count - done});
}

[[gnu::flatten]] void widen(const std::byte* from, DType type, int count, uint32_t* to) {
  widen_words(from, type, count, to);
}

[[gnu::flatten]] void narrow(const uint32_t* from, int size, int count, std::byte* to) {
  narrow_words(from, size, count, to);
}

[[gnu::flatten]] void apply_to_bytes(const Step& step, Words<uint8_t, int> tile) {
  apply_cheap_as<uint8_t>(step, tile);
}

TileKernels<uint32_t> target_kernels() { return {widen, apply, narrow}; }
decltype(&apply_to_bytes) target_byte_kernel() { return apply_to_bytes; }

}  // namespace
}  // namespace feedline::arithmetic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::arithmetic {

HWY_EXPORT(target_kernels);
HWY_EXPORT(target_byte_kernel);

TileKernels<uint32_t> vector_tile_kernels() { return HWY_DYNAMIC_DISPATCH(target_kernels)(); }

TileKernels<uint8_t> byte_tile_kernels() {
  return {widen_words, HWY_DYNAMIC_DISPATCH(target_byte_kernel)(), narrow_words};
}

}  // namespace feedline::arithmetic
#endif
