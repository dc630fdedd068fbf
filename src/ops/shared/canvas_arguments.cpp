#include "ops/shared/canvas_arguments.h"

#include <cmath>

#include "core/fail.h"
#include "ops/shared/region.h"
#include "ops/shared/shares.h"

namespace feedline {

CanvasArguments::CanvasArguments(Operator* owner)
    : ratio_(owner, "ratio", required, "How many times longer the canvas's sides are; at least 1."),
      x_(owner, "paste_x", 0.5F, "Where the image lies, from 0 (left) to 1 (right)."),
      y_(owner, "paste_y", 0.5F, "Where the image lies, from 0 (top) to 1 (bottom).") {}

CanvasPlacement CanvasArguments::operator()(const SampleContext& sample) const {
  const float ratio = ratio_(sample);
  if (!(ratio >= 1 && std::isfinite(ratio)))
    fail_argument("expected `ratio` of 1 or more, got {}", ratio);
  return {ratio, checked_share(x_(sample), x_.name()), checked_share(y_(sample), y_.name())};
}

}  // namespace feedline
