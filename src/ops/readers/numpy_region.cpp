#include "ops/readers/numpy_region.h"

#include "ops/view/view.h"

namespace feedline {

void read_numpy_region(const NpyFile& array, const Region& region, double fill,
                       const Tensor& output) {
  if (output.bytes() == 0) return;
  const Region inside = trimmed(region, array.shape());
  NpyBox box{array.in_file_order(inside.anchor), array.in_file_order(inside.extent)};
  if (box.extent.volume() > 0) box = array.widened(box);
  if (!array.is_fortran() && output.dtype == array.dtype() && box.anchor == region.anchor &&
      box.extent == region.extent) {
    return array.read(box, output.data);
  }

  Tensor stored{{array.dtype(), box.extent}};
  const Buffer buffer = allocate(Memory::host, stored.bytes());
  stored.data = buffer.get();
  array.read(box, stored.data);

  View view;
  view.reset(stored);
  if (array.is_fortran()) std::reverse(view.axes.begin(), view.axes.begin() + view.rank);
  Region within = region;
  const Shape origin = array.in_file_order(box.anchor);
  for (int axis = 0; axis < view.rank; ++axis) within.anchor[axis] -= origin[axis];
  view.select(within);
  view.dtype = output.dtype;
  view.fill = {fill};
  run_copy(view.job(stored, output.data));
}

}  // namespace feedline
