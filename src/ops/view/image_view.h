// What the View operators on images, sequences and volumes share.
#pragma once

#include "ops/shared/image_step.h"
#include "ops/view/view.h"

namespace feedline {

/// Throws unless the layout has H and W. With no layout, the axes become HW, HWC, `four_axes` or
/// FDHWC.
void require_image_layout(View& view, const Layout& four_axes);

/// Sets the edit's crop and flips from a view of an HWC image that lies inside it.
void describe_window(const View& view, ImageEdit& edit);

}  // namespace feedline
