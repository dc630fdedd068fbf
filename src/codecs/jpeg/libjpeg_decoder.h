// Every kind of JPEG file, through libjpeg-turbo. This defines the right pixels and the right
// failures for our own decoders.
#pragma once

#include <cstdint>
#include <span>

#include "core/window.h"

namespace feedline::jpeg {

/// Writes a window, which is not empty, as grey (1 channel) or RGB (3). Throws where Pillow fails.
void decode_with_libjpeg(std::span<const uint8_t> file, Window window, int channels,
                         uint8_t* pixels);

}  // namespace feedline::jpeg
