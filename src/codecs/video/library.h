// What feedline needs of FFmpeg. src/modules/ffmpeg/ implements it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "codecs/video/index.h"
#include "codecs/video/picture.h"

namespace feedline::video {

/// A video file's bytes: all that FFmpeg can read.
struct VideoBytes {
  /// The memory must last while it is read.
  static VideoBytes of(std::span<const std::byte> bytes);

  int64_t size = 0;
  std::function<void(int64_t offset, std::span<std::byte> to)> read;
  int read_size = 32 << 10;  ///< How much to ask for at once.
};

/// An open video, for one thread at a time. After an error it must not be used again.
class VideoStream {
 public:
  /// The picture lasts for the call, and has the index's size.
  using Visit = std::function<void(int frame, const Picture& picture)>;

  virtual ~VideoStream() = default;
  /// Reads a newly opened video to its end. Throws if it is damaged, or has no frames.
  virtual VideoIndex scan() = 0;
  /// The frames ascend, and lie in the video.
  virtual void decode(const VideoIndex& index, std::span<const int> frames, const Visit& visit) = 0;
  /// Before any decoding: takes the decoder of a stream of the same `decoder_kind`, which must not
  /// be used again. Its bytes are not read.
  virtual void take_decoder(VideoStream& other) = 0;
  /// How many frames lie before this one if decoding goes on; none if it would take a seek.
  virtual std::optional<int> distance_to(const VideoIndex& index, int frame) const = 0;
};

class VideoLibrary {
 public:
  virtual ~VideoLibrary() = default;
  /// With a GPU, frames are decoded on it where it can.
  virtual std::unique_ptr<VideoStream> open(VideoBytes bytes, std::optional<int> gpu) const = 0;
};

/// The newest FFmpeg that is installed and has a module. Throws, saying what to install.
const VideoLibrary& video_library();

}  // namespace feedline::video
