#pragma once

#include "codecs/jpeg/gpu/plan.h"
#include "device/runtime.h"

namespace feedline::jpeg::gpu {

FEEDLINE_CUDA_FUNCTION(void launch_stages(const BatchPlan& batch, StreamHandle stream));

}  // namespace feedline::jpeg::gpu
