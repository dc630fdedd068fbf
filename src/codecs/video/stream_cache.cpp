#include "codecs/video/stream_cache.h"

#include <climits>

namespace feedline::video {
namespace {

constexpr size_t kMostStreams = 64;
// Of one frame of each stream. A decoder holds about ten, so this is about 500 MB.
constexpr int64_t kMostPixels = int64_t{16} * 1920 * 1080;

int64_t pixels_of(const VideoIndex& index) { return int64_t{index.width} * index.height; }

}  // namespace

std::unique_ptr<VideoStream> StreamCache::take(const VideoIndex& index, int frame) {
  const std::lock_guard lock(mutex_);
  auto best = idle_.end();
  int least = 0;
  for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
    if (idle->index != &index) continue;
    const int distance = idle->stream->distance_to(index, frame).value_or(INT_MAX);
    if (best != idle_.end() && distance >= least) continue;
    best = idle;
    least = distance;
  }
  if (best == idle_.end()) return nullptr;
  std::unique_ptr<VideoStream> stream = std::move(best->stream);
  idle_.erase(best);
  pixels_ -= pixels_of(index);
  return stream;
}

void StreamCache::keep(const VideoIndex& index, std::unique_ptr<VideoStream> stream) {
  std::list<Idle> closing;  // They close once the lock is released.
  const std::lock_guard lock(mutex_);
  idle_.push_back({&index, std::move(stream)});
  pixels_ += pixels_of(index);
  while (idle_.size() > 1 && (idle_.size() > kMostStreams || pixels_ > kMostPixels)) {
    pixels_ -= pixels_of(*idle_.front().index);
    closing.splice(closing.end(), idle_, idle_.begin());
  }
}

}  // namespace feedline::video
