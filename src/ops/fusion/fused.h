// The operators that the fusion pass puts in place of a chain. Input 0 is the chain's data; the
// others are its members in order, which only plan.
#pragma once

#include <vector>

#include "ops/shared/image_step.h"

namespace feedline {

/// Its first member is an `ImageDecoder`, and the others are `ImageStep`s.
inline constexpr const char* kFusedDecodeOp = "_fused_decode";
/// All its members are `ImageStep`s, and its data is an 8-bit HWC image.
inline constexpr const char* kFusedEditOp = "_fused_edit";

inline constexpr int kLongestFusedChain = 32;

/// A second base class of both, which the pass fills in.
struct FusedSteps {
  virtual ~FusedSteps() = default;
  std::vector<const ImageStep*> steps;
};

}  // namespace feedline
