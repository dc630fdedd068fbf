// What the decoders share.
#pragma once

#include <algorithm>
#include <string_view>

#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {

inline std::string_view bytes_of(const Tensor& input) {
  if (input.dtype != DType::uint8 || input.shape.rank() != 1) {
    fail_argument("expected bytes, as a vector of uint8, got {} of shape {}",
                  to_string(input.dtype), to_string(input.shape));
  }
  return {input.as<const char>(), input.bytes()};
}

/// The layout "U" marks a vector of bytes as UTF-8 text.
inline void output_text(const SampleContext& sample, std::string_view text) {
  std::ranges::copy(text,
                    sample.allocate_output({DType::uint8, {std::ssize(text)}, "U"}).as<char>());
}

}  // namespace feedline
