#pragma once

#include <list>
#include <mutex>

#include "codecs/video/library.h"

namespace feedline::video {

/// Keeps recently used videos open, so that the next clip need not open its file again, nor seek if
/// it follows the last, nor make a decoder, which on a GPU takes longer than decoding. Any thread
/// may use it.
class StreamCache {
 public:
  /// The idle stream of this video that is nearest to the frame, or null.
  std::unique_ptr<VideoStream> take(const VideoIndex& index, int frame);
  /// Gives a new stream the decoder of the oldest idle one that suits it, if there is one.
  void equip(const VideoIndex& index, VideoStream& stream);
  /// Closes the oldest streams if there are too many.
  void keep(const VideoIndex& index, std::unique_ptr<VideoStream> stream);

 private:
  struct Idle {
    uint64_t serial;
    uint64_t decoder_kind;
    int64_t pixels;
    std::unique_ptr<VideoStream> stream;
  };

  std::unique_ptr<VideoStream> remove(std::list<Idle>::iterator idle);

  std::mutex mutex_;
  std::list<Idle> idle_;  // Oldest first.
  int64_t pixels_ = 0;
};

}  // namespace feedline::video
