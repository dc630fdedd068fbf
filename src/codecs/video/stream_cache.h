#pragma once

#include <list>
#include <mutex>

#include "codecs/video/library.h"

namespace feedline::video {

/// Keeps recently used videos open, so that the next clip need not open its file again, nor seek if
/// it follows the last. Any thread may use it. A video is known by its index, which must outlive
/// it.
class StreamCache {
 public:
  /// The idle stream of this video that is nearest to the frame, or null.
  std::unique_ptr<VideoStream> take(const VideoIndex& index, int frame);
  /// Closes the oldest streams if there are too many.
  void keep(const VideoIndex& index, std::unique_ptr<VideoStream> stream);

 private:
  struct Idle {
    const VideoIndex* index;
    std::unique_ptr<VideoStream> stream;
  };

  std::mutex mutex_;
  std::list<Idle> idle_;  // Oldest first.
  int64_t pixels_ = 0;
};

}  // namespace feedline::video
