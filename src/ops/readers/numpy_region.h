#pragma once

#include "feedline/batch.h"
#include "io/npy.h"
#include "ops/shared/region.h"

namespace feedline {

/// Fills `output`, of the region's shape and any type, reading little more than the region. What
/// lies outside the array becomes `fill`.
void read_numpy_region(const NpyFile& array, const Region& region, double fill,
                       const Tensor& output);

}  // namespace feedline
