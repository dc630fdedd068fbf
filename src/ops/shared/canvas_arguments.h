#pragma once

#include "feedline/operator.h"

namespace feedline {

/// A larger canvas, and where an image lies on it.
struct CanvasPlacement {
  float ratio;  ///< The canvas's sides over the image's.
  float x, y;   ///< The share of the spare room that is to the left, and above.
};

/// What `paste` and `bbox_paste` share, so that one draw serves both.
class CanvasArguments {
 public:
  explicit CanvasArguments(Operator* owner);

  CanvasPlacement operator()(const SampleContext& sample) const;

 private:
  SampleArg<float> ratio_, x_, y_;
};

}  // namespace feedline
