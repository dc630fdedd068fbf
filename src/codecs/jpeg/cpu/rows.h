// Upsampling and colour conversion, a row at a time, by the rules of arithmetic.h.
#pragma once

#include <cstdint>

#include "codecs/jpeg/arithmetic.h"

namespace feedline::jpeg::cpu {

/// How far beyond their counts these functions may read, and `upsample_row` may write.
inline constexpr int kRowPadding = 64;

/// Makes one output row from `count` samples of the nearest row and of its neighbour on the
/// output's side. Doubling across also reads the samples at -1 and `count`. `parity` is the row's.
void upsample_row(Upsampling kind, const uint8_t* nearest, const uint8_t* neighbour, int parity,
                  int count, uint8_t* out);

void ycbcr_row_to_rgb(const uint8_t* y, const uint8_t* cb, const uint8_t* cr, int count,
                      uint8_t* rgb);
void gray_row_to_rgb(const uint8_t* y, int count, uint8_t* rgb);

}  // namespace feedline::jpeg::cpu
