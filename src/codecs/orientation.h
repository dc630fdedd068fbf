// How a stored image must be turned to stand upright.
#pragma once

#include <cstdint>
#include <span>

#include "core/window.h"

namespace feedline {

/// The stored axes are reversed first, and then exchanged.
struct Orientation {
  bool reverses_x = false;
  bool reverses_y = false;
  bool transposes = false;

  friend bool operator==(const Orientation&, const Orientation&) = default;
};

/// Codes other than EXIF's 1 to 8 leave the image as it is.
Orientation orientation_of_code(uint32_t code);

/// What an EXIF block says, or else an XMP packet. Either may be empty or damaged.
Orientation orientation_in_metadata(std::span<const uint8_t> exif, std::span<const uint8_t> xmp);

/// Where a window of the upright image lies in the stored one, whose size is given.
inline Window stored_window(Window upright, Orientation orientation, int width, int height) {
  Window stored = upright;
  if (orientation.transposes) stored = {upright.y, upright.x, upright.height, upright.width};
  if (orientation.reverses_x) stored.x = width - stored.x - stored.width;
  if (orientation.reverses_y) stored.y = height - stored.y - stored.height;
  return stored;
}

}  // namespace feedline
