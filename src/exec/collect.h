#pragma once

#include "exec/frame.h"

namespace feedline {

/// A finished frame's outputs, without the failed slots. An output is copied only if it is not
/// already contiguous and the user's own; a copy on the GPU is left in the frame's queue.
Outputs collect_outputs(Frame& frame);

/// A copy of `size` samples of a finished batch, which begins again as often as need be.
Batch repeated(const Batch& batch, int size);

}  // namespace feedline
