// Calls an operator for one step or stage, and turns what it throws into a failure.
#pragma once

#include "exec/frame.h"

namespace feedline {

void run_step(Frame& frame, const Step& step, int sample) noexcept;

// These throw what is not one sample's fault.
void survey_batch(NodeRun& run);
void allocate_batch(NodeRun& run);
void launch_batch(NodeRun& run);

}  // namespace feedline
