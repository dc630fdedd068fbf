#include "codecs/video/stream_cache.h"

#include <algorithm>
#include <climits>
#include <vector>

#include "core/exhaustion.h"

namespace feedline::video {
namespace {

constexpr size_t kMostStreams = 64;
// Of one frame of each stream. A decoder holds about ten, so this is about 500 MB.
constexpr int64_t kMostPixels = int64_t{16} * 1920 * 1080;

}  // namespace

std::unique_ptr<VideoStream> StreamCache::remove(std::list<Idle>::iterator idle) {
  if (idle == idle_.end()) return nullptr;
  std::unique_ptr<VideoStream> stream = std::move(idle->stream);
  pixels_ -= idle->pixels;
  idle_.erase(idle);
  return stream;
}

std::unique_ptr<VideoStream> StreamCache::take(const VideoIndex& index, int frame) {
  const std::lock_guard lock(mutex_);
  auto best = idle_.end();
  int least = 0;
  for (auto idle = idle_.begin(); idle != idle_.end(); ++idle) {
    if (idle->serial != index.serial) continue;
    const int distance = idle->stream->distance_to(index, frame).value_or(INT_MAX);
    if (best != idle_.end() && distance >= least) continue;
    best = idle;
    least = distance;
  }
  return remove(best);
}

void StreamCache::equip(const VideoIndex& index, VideoStream& stream) {
  if (index.decoder_kind == 0) return;
  std::unique_lock lock(mutex_);
  const auto other = remove(std::ranges::find(idle_, index.decoder_kind, &Idle::decoder_kind));
  lock.unlock();
  if (other) stream.take_decoder(*other);
}

void StreamCache::keep(const VideoIndex& index, std::unique_ptr<VideoStream> stream) {
  std::vector<std::unique_ptr<VideoStream>> closing;  // They close once the lock is released.
  const int64_t pixels = int64_t{index.width} * index.height;
  const size_t most = std::min(kMostStreams, descriptor_share());
  const std::lock_guard lock(mutex_);
  idle_.push_back({index.serial, index.decoder_kind, pixels, std::move(stream)});
  pixels_ += pixels;
  while (idle_.size() > 1 && (idle_.size() > most || pixels_ > kMostPixels)) {
    closing.push_back(remove(idle_.begin()));
  }
}

}  // namespace feedline::video
