// Our own decoder for complete progressive JPEG files. docs/jpeg-cpu.md explains it.
#pragma once

#include <cstdint>
#include <span>

#include "core/window.h"

namespace feedline::jpeg::progressive {

/// Does what `decode_with_libjpeg` does, or returns false, perhaps after writing some pixels, for a
/// file that is sequential, unusual, incomplete or damaged.
bool try_decode(std::span<const uint8_t> file, Window window, int channels, uint8_t* pixels);

}  // namespace feedline::jpeg::progressive
