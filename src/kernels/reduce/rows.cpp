#include "kernels/reduce/rows.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/reduce/rows.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::reduce::HWY_NAMESPACE {
namespace {

// Once inlined here, the loops are vectorized for this target.
template <class Reducer, class T>
[[gnu::flatten]] void add_vectors(Rows<Reducer> rows) {
  add_rows<Reducer, T, 4>(rows);
}

RowKernels target_kernels() {
  return {add_vectors<ByteMoments, uint8_t>, add_vectors<RealMoments, float>,
          add_vectors<Least<int32_t>, uint8_t>, add_vectors<Least<int32_t>, float>};
}

}  // namespace
}  // namespace feedline::reduce::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::reduce {

HWY_EXPORT(target_kernels);

RowKernels row_kernels() { return HWY_DYNAMIC_DISPATCH(target_kernels)(); }

}  // namespace feedline::reduce
#endif
