#include "exec/arena.h"

#include <algorithm>

namespace feedline {
namespace {

constexpr size_t kPageBytes = 4096;

size_t round_up(size_t value, size_t step) { return (value + step - 1) / step * step; }

}  // namespace

Arena::Piece Arena::take(size_t bytes) {
  bytes = std::max<size_t>(bytes, 1);
  // The kernel copies a file from its cache faster to the start of a page.
  const size_t alignment = bytes >= 8 * kPageBytes ? kPageBytes : 64;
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
      size_t used = block->used.load(std::memory_order_relaxed);
      for (size_t offset = 0; (offset = round_up(used, alignment)) + bytes <= capacity;) {
        if (block->used.compare_exchange_weak(used, offset + bytes, std::memory_order_relaxed)) {
          return {block->buffer.get() + offset, block->buffer};
        }
      }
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
