// Runs a batch through the decoder's stages, on the GPU or on the host.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/window.h"
#include "support/jpeg_files.h"

namespace feedline::jpeg::testing {

struct Request {
  File file;  ///< One that `gpu_can_decode` accepts.
  Window window;
  ImageType type = ImageType::rgb;
  std::string label;
};

/// Empty for a file that was left to the CPU.
using Outcome = std::optional<std::vector<uint8_t>>;

/// Both vary the alignment of files and outputs, and throw after a write outside a window.
std::vector<Outcome> decode_on_host(std::span<const Request> requests);
std::vector<Outcome> decode_on_device(std::span<const Request> requests);

}  // namespace feedline::jpeg::testing
