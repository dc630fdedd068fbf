#pragma once

namespace feedline {

/// A rectangle of pixels.
struct Window {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  friend bool operator==(const Window&, const Window&) = default;
};

}  // namespace feedline
