#include "feedline/gpu_queue.h"

#include <algorithm>
#include <utility>

#include "device/runtime.h"
#include "feedline/error.h"

namespace feedline {

int gpu_count() { return cuda::device_count(); }

GpuQueue::GpuQueue(int device_id) : device_id_(device_id) {
  cuda::require_device(device_id);
  const cuda::DeviceScope scope(device_id);
  stream_ = cuda::create_stream();
  done_ = cuda::create_event();
}

GpuQueue::~GpuQueue() {
  try {
    if (!held_.empty()) cuda::synchronize_stream(stream_);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a failed GPU uses no memory any more.
  }
  cuda::destroy_event(done_);
  cuda::destroy_stream(stream_);
}

void GpuQueue::activate() const { cuda::set_device(device_id_); }

void GpuQueue::copy(void* to, const void* from, size_t bytes) {
  if (bytes > 0) cuda::copy_async(to, from, bytes, stream_);
}

void GpuQueue::fill(void* to, uint8_t value, size_t bytes) {
  if (bytes > 0) cuda::fill_async(to, value, bytes, stream_);
}

void GpuQueue::wait() {
  cuda::record_event(done_, stream_);
  cuda::synchronize_event(done_);
}

void GpuQueue::finish() {
  pinned_chunk_ = gpu_chunk_ = {};
  const auto held = std::move(held_);
  held_.clear();
  large_.clear();
  reusable_.clear();
  scratch_bytes_ = 0;
  if (!cuda::stream_idle(stream_)) wait();
}

std::byte* GpuQueue::temporary(Memory memory, size_t bytes) {
  // Small requests share a chunk, which saves a trip to the pool for each.
  constexpr size_t kChunkBytes = (size_t{1} << 20) - 256;
  constexpr size_t kAlignment = 256;
  bytes = (bytes + kAlignment - 1) / kAlignment * kAlignment;
  if (bytes > kChunkBytes / 2)
    return memory == Memory::gpu ? large_scratch(bytes) : fresh(memory, bytes);
  Chunk& chunk = memory == Memory::gpu ? gpu_chunk_ : pinned_chunk_;
  if (chunk.next == nullptr || chunk.left < bytes)
    chunk = {fresh(memory, kChunkBytes), kChunkBytes};
  chunk.left -= bytes;
  return std::exchange(chunk.next, chunk.next + bytes);
}

std::byte* GpuQueue::large_scratch(size_t bytes) {
  std::ranges::sort(reusable_, {}, &Chunk::left);
  const auto fit = std::ranges::lower_bound(reusable_, bytes, {}, &Chunk::left);
  if (fit != reusable_.end()) {
    large_.push_back(*fit);
    reusable_.erase(fit);
  } else {
    // A part that has outgrown the ones before it leaves room, or each might do so again.
    if (!reusable_.empty()) bytes += bytes / 4;
    large_.push_back({fresh(Memory::gpu, bytes), bytes});
  }
  return large_.back().next;
}

std::byte* GpuQueue::fresh(Memory memory, size_t bytes) {
  const Buffer buffer = allocate(memory, bytes, device_id_);
  held_.push_back(buffer);
  if (memory == Memory::gpu) scratch_bytes_ += bytes;
  return buffer.get();
}

}  // namespace feedline
