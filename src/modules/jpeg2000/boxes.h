// The container of a JPEG 2000 file. OpenJPEG would tell of its palette only after decoding.
#pragma once

#include <optional>

#include "codecs/bytes.h"
#include "codecs/recolor.h"

namespace feedline::jpeg2000 {

enum ColorSpace : uint32_t { kCmyk = 12, kYcc = 18 };

struct Container {
  Bytes codestream;
  uint32_t color_space = 0;
  std::optional<Palette> palette;
};

/// Also takes a bare codestream.
Container read_boxes(Bytes file);

}  // namespace feedline::jpeg2000
