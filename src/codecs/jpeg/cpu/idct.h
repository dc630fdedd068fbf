// Dequantizing and the inverse DCT, one block in each 128 bits of a vector.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "codecs/jpeg/cpu/block.h"
#include "codecs/jpeg/header.h"

namespace feedline::jpeg::cpu {

/// The most blocks that are transformed at once.
inline constexpr int kIdctGroup = 4;

/// Whether this CPU can run `inverse_dct` and the functions of rows.h.
bool has_vector_kernels();

/// Puts the component's table in the order of a `Block`.
void load_quantization(std::span<const uint8_t> file, const Component& component,
                       int16_t* quantization);

/// Writes `count` blocks side by side and zeroes their coefficients. It works in whole groups, so
/// `blocks` must go on with blocks of zeros and each row needs room for those. Returns false if
/// the values are so large, as in no sound file, that libjpeg-turbo's 16-bit sums might wrap.
bool inverse_dct(Block* blocks, int count, const int16_t* quantization, uint8_t* samples,
                 size_t stride);

}  // namespace feedline::jpeg::cpu
