// Every kind of JPEG file, through libjpeg-turbo. This defines the right pixels and the right
// failures for our own decoders.
#pragma once

#include <cstdint>
#include <span>

#include "core/window.h"

namespace feedline::jpeg {

/// What to do where Pillow fails. To stop leaves the remaining rows as they were; a file whose kind
/// libjpeg cannot decode at all still fails.
enum class OnFault : int8_t { fail, stop };

/// Writes a window, which is not empty, as grey (1 channel) or RGB (3).
void decode_with_libjpeg(std::span<const uint8_t> file, Window window, int channels,
                         uint8_t* pixels, OnFault on_fault = OnFault::fail);

}  // namespace feedline::jpeg
