// Users' arrays, seen without a copy.
#pragma once

#include <optional>
#include <vector>

#include "bindings/dlpack.h"

namespace feedline::python {

/// GPU arrays are ready on `stream`, or on the default stream if there is none.
ImportedArray import_array(nb::handle object, std::optional<StreamHandle> stream);

struct ImportedBatch {
  std::vector<ArrayView> samples;
  Device device = Device::cpu;
  int device_id = 0;
  TensorDesc like;
};

/// From one of our batches, a list of samples, or an array whose first axis counts the samples.
ImportedBatch import_batch(nb::handle object, std::optional<StreamHandle> stream);

}  // namespace feedline::python
