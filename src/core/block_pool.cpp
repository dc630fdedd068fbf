#include "core/block_pool.h"

#include <algorithm>
#include <bit>

namespace feedline {
namespace {

constexpr size_t kSmallestBlock = 256;
constexpr size_t kLargeBlock = size_t{16} << 20;
constexpr size_t kRequestsBetweenSweeps = 64;

// Four sizes to each doubling, so that batches of nearly equal size share blocks.
size_t size_class(size_t bytes) {
  const size_t step = std::max(std::bit_floor(bytes) / 4, kSmallestBlock);
  return std::max((bytes + step - 1) / step * step, kSmallestBlock);
}

}  // namespace

BlockPool::Block BlockPool::take(size_t bytes) {
  bytes = size_class(bytes);
  Block block;
  std::vector<Block> idle;
  {
    const std::lock_guard lock(mutex_);
    block = take_kept(bytes);
    if (++requests_ % kRequestsBetweenSweeps == 0) {
      const auto now = Clock::now();
      idle = remove_kept([&](const Kept& kept) {
        return now - kept.since >= patience_.time &&
               requests_ - kept.since_request >= patience_.requests;
      });
    }
    if (block.address == nullptr && bytes >= kLargeBlock) remove_outgrown(bytes, idle);
  }
  for (const Block& unused : idle) system_.free(unused.address, unused.bytes);
  if (block.address != nullptr) return block;

  block = {system_.allocate(bytes), bytes};
  if (block.address == nullptr) {
    release_unused();
    block.address = system_.allocate(bytes);
    if (block.address == nullptr) return {};
  }
  const std::lock_guard lock(mutex_);
  ++stats_.system_allocations;
  stats_.bytes_in_use += bytes;
  stats_.bytes_reserved += bytes;
  stats_.peak_bytes_reserved = std::max(stats_.peak_bytes_reserved, stats_.bytes_reserved);
  return block;
}

// A much larger block is left alone: serving small requests would keep an outlier's block alive.
BlockPool::Block BlockPool::take_kept(size_t bytes) {
  for (auto it = kept_.lower_bound(bytes); it != kept_.end() && it->first <= bytes + bytes / 2;
       ++it) {
    if (it->second.empty()) continue;
    const Block block{it->second.back().address, it->first};
    it->second.pop_back();
    stats_.bytes_in_use += block.bytes;
    return block;
  }
  return {};
}

// Batches vary in size. A new block replaces a slightly smaller one, whose requests it can serve as
// well; otherwise the pool would end up with a full set of blocks in each size.
void BlockPool::remove_outgrown(size_t bytes, std::vector<Block>& removed) {
  for (auto it = kept_.lower_bound((2 * bytes + 2) / 3); it != kept_.end() && it->first < bytes;
       ++it) {
    if (it->second.empty()) continue;
    removed.push_back({it->second.back().address, it->first});
    it->second.pop_back();
    stats_.bytes_reserved -= it->first;
    return;
  }
}

void BlockPool::give_back(Block block) {
  const auto now = Clock::now();
  const std::lock_guard lock(mutex_);
  kept_[block.bytes].push_back({block.address, now, requests_});
  stats_.bytes_in_use -= block.bytes;
}

std::vector<BlockPool::Block> BlockPool::remove_kept(
    const std::function<bool(const Kept&)>& unwanted) {
  std::vector<Block> removed;
  for (auto& [bytes, blocks] : kept_) {
    const auto first_wanted = std::ranges::find_if_not(blocks, unwanted);
    for (auto it = blocks.begin(); it != first_wanted; ++it) {
      removed.push_back({it->address, bytes});
      stats_.bytes_reserved -= bytes;
    }
    blocks.erase(blocks.begin(), first_wanted);
  }
  return removed;
}

void BlockPool::release_unused() {
  std::unique_lock lock(mutex_);
  const auto unused = remove_kept([](const Kept&) { return true; });
  lock.unlock();
  for (const Block& block : unused) system_.free(block.address, block.bytes);
}

MemoryStats BlockPool::stats() const {
  const std::lock_guard lock(mutex_);
  return stats_;
}

}  // namespace feedline
