#pragma once

#include "bindings/python_ref.h"
#include "feedline/source.h"

namespace feedline::python {

struct ImportedArray {
  ArrayView view;
  Device device = Device::cpu;
  int device_id = 0;
};

/// A capsule that shares the tensor's memory. `device_id` is negative for the CPU.
nb::object export_dlpack(const Tensor& tensor, int device_id, bool versioned);

/// Takes over the array in a capsule.
ImportedArray import_dlpack(nb::handle capsule);

}  // namespace feedline::python
