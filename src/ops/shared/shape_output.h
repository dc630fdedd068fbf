#pragma once

#include "feedline/batch.h"

namespace feedline {

/// Throws unless `type` is one that a shape may be returned in.
void check_shape_type(DType type);

/// Writes the extents into a CPU vector. Throws if its type cannot hold one of them.
void write_shape(const Shape& shape, const Tensor& output);

}  // namespace feedline
