#include "codecs/video/library.h"

#include <cstring>
#include <string>

#include "core/fail.h"
#include "core/module.h"

namespace feedline::video {
namespace {

// Each release of FFmpeg has an ABI of its own, and so a module of its own.
const VideoLibrary& load_newest() {
  constexpr const char* kPurpose = "decoding video";
  const std::vector<int> releases{FEEDLINE_FFMPEG_RELEASES};
  if (releases.empty()) {
    fail_argument(
        "{} needs FFmpeg, which this feedline was built without; install version 5.1 or later (on "
        "Debian and Ubuntu: apt install libavformat-dev libswscale-dev) and build feedline again",
        kPurpose);
  }
  std::string choices, reasons;
  for (const int release : releases) {
    const std::string name = fmt::format("ffmpeg{}", release);
    const std::string library = fmt::format("FFmpeg {}", release);
    try {
      return *static_cast<const VideoLibrary*>(
          load_module_object({name.c_str(), kPurpose, library.c_str(), "ffmpeg"}));
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::out_of_memory) throw;
      choices += fmt::format("{}{}", choices.empty() ? "" : " or ", release);
      reasons += fmt::format("\n  {}", error.what());
    }
  }
  fail_argument(
      "expected the libraries of FFmpeg {}, got none; install them with the system's packages or "
      "with `conda install -c conda-forge ffmpeg={}`, or build feedline against another version{}",
      choices, releases.front(), reasons);
}

}  // namespace

VideoBytes VideoBytes::of(std::span<const std::byte> bytes) {
  return {std::ssize(bytes), [bytes](int64_t offset, std::span<std::byte> to) {
            std::memcpy(to.data(), bytes.data() + offset, to.size());
          }};
}

const VideoLibrary& video_library() {
  static const VideoLibrary& library = load_newest();
  return library;
}

}  // namespace feedline::video
