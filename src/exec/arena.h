#pragma once

#include <atomic>
#include <deque>
#include <mutex>

#include "feedline/memory.h"

namespace feedline {

/// One iteration's memory for many small or ragged pieces. Pieces lie side by side in large
/// blocks, so a batch of files read into pinned memory goes to the GPU in a few copies.
class Arena {
 public:
  struct Piece {
    std::byte* data;
    const Buffer& block;  ///< Valid until `clear`.
  };

  Arena(Memory memory, size_t block_bytes, int device_id)
      : memory_(memory), block_bytes_(block_bytes), device_id_(device_id) {}

  /// Aligned to 64 bytes. Any number of threads may call it at once.
  Piece take(size_t bytes);
  void clear();

 private:
  struct Block {
    Block(Buffer buffer, size_t used) : buffer(std::move(buffer)), used(used) {}
    Buffer buffer;
    std::atomic<size_t> used;
  };

  Memory memory_;
  size_t block_bytes_;
  int device_id_;
  std::atomic<Block*> current_ = nullptr;
  std::mutex mutex_;
  std::deque<Block> blocks_;
};

}  // namespace feedline
