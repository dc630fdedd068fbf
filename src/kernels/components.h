// The connected components of a label map of any rank. Elements are joined to equal neighbours
// that share a face.
#pragma once

#include <array>
#include <vector>

#include "feedline/batch.h"

namespace feedline {

struct Component {
  int64_t label;
  std::array<int32_t, kMaxRank> start, end;  ///< Its bounding box.
};

/// In the order of their first elements. `labels` has an integer type or bool, and fewer than 2^31
/// elements.
std::vector<Component> find_components(const Tensor& labels, int64_t background);

}  // namespace feedline
