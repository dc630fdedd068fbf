// The pixels that libjpeg-turbo gives for an RGB image that it has saved with 4:2:0 chroma, made
// without the lossless steps.
#pragma once

#include <span>

#include "kernels/pixel/job.h"

namespace feedline::jpeg {

struct DistortionJob {
  pixel::Run run;  ///< Not empty.
  int height, width;
  int quality;  ///< From 1 to 100.
};

void run_distortion(const DistortionJob& job);
FEEDLINE_CUDA_FUNCTION(void launch_distortions(std::span<const DistortionJob> jobs,
                                               GpuQueue& queue));

}  // namespace feedline::jpeg
