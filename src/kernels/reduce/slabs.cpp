#include "kernels/reduce/slabs.h"

namespace feedline::reduce {

Slabs::Slabs(const Shape& shape, uint32_t axes) {
  int axis = shape.rank() - 1;
  const auto take_run = [&](bool reduced) {
    int64_t extent = 1;
    while (axis >= 0 && (shape[axis] == 1 || ((axes >> axis & 1) != 0) == reduced)) {
      extent *= shape[axis--];
    }
    return extent;
  };
  columns = take_run(false);
  rows = take_run(true);
  int64_t stride = rows * columns;
  for (bool reduced = false; axis >= 0; reduced = !reduced) {
    Axes& outer = reduced ? members : groups;
    const int64_t extent = take_run(reduced);
    outer.extents[outer.count] = extent;
    outer.strides[outer.count++] = stride;
    outer.volume *= extent;
    stride *= extent;
  }
}

}  // namespace feedline::reduce
