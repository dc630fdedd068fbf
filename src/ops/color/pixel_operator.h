// The Pixel family: operators that apply a function to each pixel of images, sequences and volumes.
// One picks a map of kernels/pixel/maps.h in `settings_for`, and the family runs it on both
// devices.
#pragma once

#include "ops/color/frame_operator.h"

namespace feedline {

struct PixelOutput {
  DType dtype;
  int64_t channels;
  Layout layout;
};

class PixelOperator
    : public FrameOperator<pixel::Map, pixel::Job, pixel::run_job, pixel::launch_jobs> {
 protected:
  /// Checks the input, and changes `output`, which starts as the input with its usual layout.
  virtual void describe(const TensorDesc& input, const FrameShape& shape,
                        PixelOutput& output) const = 0;

 private:
  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const final;
  void add_jobs(const SampleFrame& frame, const pixel::Map& map,
                std::vector<pixel::Job>& jobs) const final;
};

}  // namespace feedline
