#pragma once

#include <array>

#include "core/window.h"

namespace feedline {

/// What `_mosaic_layout` tells `_mosaic_paste`, as a tensor of int32.
struct MosaicLayout {
  struct Tile {
    int sample;
    Window window;  ///< On the canvas.
    int x, y;       ///< Where the window starts in the sample's image.
  };

  int width, height;
  std::array<Tile, 4> tiles;
};

}  // namespace feedline
