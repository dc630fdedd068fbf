#include "ops/reductions/reduced_axes.h"

#include "core/fail.h"
#include "ops/shared/axes.h"

namespace feedline {

ReducedAxes::ReducedAxes(Operator* owner)
    : axes_(owner, "axes",
            "The axes to reduce; by default all. Negative ones count from the last."),
      names_(owner, "axis_names", "The same by their letters in the layout, in place of `axes`.") {}

void ReducedAxes::check() const {
  if (axes_.given() && names_.given()) {
    fail_argument("expected either `axes` or `axis_names`, got both");
  }
}

uint32_t ReducedAxes::of(const TensorDesc& input) const {
  const int rank = input.shape.rank();
  if (!given()) return (1U << rank) - 1;
  uint32_t mask = 0;
  for (const int axis :
       axes_.given() ? checked_axes(*axes_, rank) : named_axes(*names_, input.layout)) {
    mask |= 1U << axis;
  }
  return mask;
}

Shape reduced_shape(Shape shape, uint32_t axes) {
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if ((axes >> axis & 1) != 0) shape[axis] = 1;
  }
  return shape;
}

}  // namespace feedline
