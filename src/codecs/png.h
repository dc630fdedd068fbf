// PNG files. We walk the chunks, so as to accept what Pillow accepts; libpng makes the rows.
#pragma once

#include <string_view>

#include "codecs/image.h"

namespace feedline::png {

inline constexpr std::string_view kSignature = "\x89PNG\r\n\x1A\n";

/// Both take a file that starts with the signature.
ImageInfo probe(Bytes file);

/// Writes a window, which is not empty, as grey (1 channel), RGB (3) or, if the file has it, RGBA.
void decode(Bytes file, Window window, int channels, uint8_t* pixels);

}  // namespace feedline::png
