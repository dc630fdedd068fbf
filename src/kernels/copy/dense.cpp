#include "kernels/copy/dense.h"

namespace feedline {

void densify(const StridedArray& array) {
  const int64_t count = array.shape.volume();
  for (int64_t index = 0; index < count; ++index) {
    int64_t offset = 0, rest = index;
    for (int axis = array.shape.rank() - 1; axis >= 0; --axis) {
      offset += rest % array.shape[axis] * array.strides[axis];
      rest /= array.shape[axis];
    }
    std::memcpy(array.to + index * array.element_size, array.data + offset, array.element_size);
  }
}

}  // namespace feedline
