// CPU loops for common maps of packed uint8 pixels, which beat splitting the pixels into planes.
#pragma once

#include "kernels/pixel/job.h"

namespace feedline::pixel {

/// Maps as many of the first pixels as a shortcut can, and returns the others.
Run take_shortcut(const Job& job);

}  // namespace feedline::pixel
