#include "exec/arena.h"

#include <algorithm>

namespace feedline {

Arena::Piece Arena::take(size_t bytes) {
  bytes = (std::max<size_t>(bytes, 1) + 63) / 64 * 64;
  // Leaving room for the pool's slack keeps a block in the size class of a power of two.
  const size_t capacity = block_bytes_ - kBufferSlack;
  if (bytes > capacity / 4) {
    Buffer own = allocate(memory_, bytes, device_id_);
    const std::lock_guard lock(mutex_);
    const Buffer& block = blocks_.emplace_back(std::move(own), bytes).buffer;
    return {block.get(), block};
  }
  while (true) {
    Block* block = current_.load(std::memory_order_acquire);
    if (block != nullptr) {
      const size_t offset = block->used.fetch_add(bytes, std::memory_order_relaxed);
      if (offset + bytes <= capacity) return {block->buffer.get() + offset, block->buffer};
    }
    const std::lock_guard lock(mutex_);
    if (current_.load(std::memory_order_relaxed) == block) {
      current_.store(&blocks_.emplace_back(allocate(memory_, capacity, device_id_), 0),
                     std::memory_order_release);
    }
  }
}

void Arena::clear() {
  current_ = nullptr;
  blocks_.clear();
}

}  // namespace feedline
