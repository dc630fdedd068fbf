#include "kernels/signal/workspace.h"

#include <algorithm>
#include <cstring>
#include <new>

namespace feedline::dsp {
namespace {

constexpr std::align_val_t kAlignment{64};
constexpr int64_t kLeastFloats = 1 << 12;
constexpr int64_t kMostKeptFloats = 4 << 20;

}  // namespace

void Workspace::Free::operator()(float* floats) const { operator delete(floats, kAlignment); }

std::vector<Workspace::Block>& Workspace::idle_blocks() {
  thread_local std::vector<Block> blocks;
  return blocks;
}

Workspace::Workspace(int64_t count) {
  if (std::vector<Block>& idle = idle_blocks(); !idle.empty()) {
    block_ = std::move(idle.back());
    idle.pop_back();
  }
  grow(std::max(count, kLeastFloats), 0);
}

Workspace::~Workspace() {
  if (block_.count <= kMostKeptFloats) idle_blocks().push_back(std::move(block_));
}

void Workspace::grow(int64_t count, int64_t kept) {
  if (count <= block_.count) return;
  count = std::max(count, block_.count + block_.count / 2);
  auto* larger = static_cast<float*>(operator new(count * sizeof(float), kAlignment));
  if (kept > 0) std::memcpy(larger, floats(), kept * sizeof(float));
  block_.floats.reset(larger);
  block_.count = count;
}

}  // namespace feedline::dsp
