#include "device/pools.h"

#include <pthread.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <deque>

#include "core/block_pool.h"
#include "core/fail.h"
#include "core/fence.h"
#include "core/process.h"
#include "device/fork_advice.h"
#include "device/runtime.h"

namespace feedline {
namespace {

constexpr int kMaxGpus = 64;
constexpr size_t kMappedBytes = size_t{2} << 20;

// Large blocks are mapped, so that they get huge pages and really leave the process when freed.
void* allocate_host(size_t bytes) {
  if (bytes < kMappedBytes) return std::aligned_alloc(64, bytes);
  void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (address == MAP_FAILED) return nullptr;
  madvise(address, bytes, MADV_HUGEPAGE);
  return address;
}

void free_host(void* address, size_t bytes) {
  fence(address, bytes, bytes);
  if (bytes < kMappedBytes) {
    std::free(address);
  } else {
    munmap(address, bytes);
  }
}

// The pools are never destroyed: users may hold outputs until after static destructors have run.
BlockPool& host_pool() {
  static BlockPool* const pool = [] {
    auto* created = new BlockPool({allocate_host, free_host}, {});
    const auto unlock = [] { host_pool().mutex().unlock(); };
    pthread_atfork([] { host_pool().mutex().lock(); }, unlock, unlock);
    return created;
  }();
  return *pool;
}

// The pinned and GPU memory of one GPU.
class CudaPools {
 public:
  explicit CudaPools(int device_id)
      : device_id_(device_id),
        pinned_(system(cuda::allocate_pinned, cuda::free_pinned), kPatience),
        gpu_(system(cuda::allocate_gpu, cuda::free_gpu), kPatience) {}

  // A forked child cannot use the blocks, and the locks may be held for ever.
  bool is_inherited() const { return process_ != this_process(); }
  BlockPool& pool(Memory memory) { return memory == Memory::gpu ? gpu_ : pinned_; }

  void give_back_after(BlockPool::Block block, const std::vector<StreamHandle>& streams) {
    const cuda::DeviceScope scope(device_id_);
    const std::lock_guard lock(mutex_);
    Busy busy{block, {}};
    for (StreamHandle stream : streams) {
      if (spare_events_.empty()) spare_events_.push_back(cuda::create_event());
      cuda::record_event(spare_events_.back(), stream);
      busy.events.push_back(spare_events_.back());
      spare_events_.pop_back();
    }
    busy_.push_back(std::move(busy));
  }

  // Returns to the pool the blocks that consumers' streams are done with.
  void reclaim(bool waits = false) {
    const std::lock_guard lock(mutex_);
    std::erase_if(busy_, [&](const Busy& busy) {
      if (waits) std::ranges::for_each(busy.events, cuda::synchronize_event);
      if (!std::ranges::all_of(busy.events, cuda::event_done)) return false;
      spare_events_.insert(spare_events_.end(), busy.events.begin(), busy.events.end());
      gpu_.give_back(busy.block);
      return true;
    });
  }

 private:
  struct Busy {
    BlockPool::Block block;
    std::vector<cuda::EventHandle> events;
  };

  // Freeing CUDA memory stalls the whole GPU, so these pools wait longer than the host's.
  static constexpr BlockPool::Patience kPatience{std::chrono::seconds(10), 1024};

  BlockPool::System system(void* (*allocate)(size_t), void (*free)(void*)) const {
    return {[allocate, id = device_id_](size_t bytes) {
              const cuda::DeviceScope scope(id);
              return allocate(bytes);
            },
            [free, id = device_id_](void* address, size_t) {
              const cuda::DeviceScope scope(id);
              free(address);
            }};
  }

  int device_id_;
  pid_t process_ = this_process();
  BlockPool pinned_, gpu_;
  std::mutex mutex_;
  std::deque<Busy> busy_;
  std::vector<cuda::EventHandle> spare_events_;
};

std::array<std::atomic<CudaPools*>, kMaxGpus> all_cuda_pools;

CudaPools& cuda_pools(int device_id) {
  cuda::require_device(device_id);
  auto& slot = all_cuda_pools.at(device_id);
  CudaPools* pools = slot.load();
  if (pools != nullptr && pools->is_inherited()) {
    fail(ErrorKind::device, "expected a usable GPU, but {}", cuda::kForkAdvice);
  }
  if (pools != nullptr) return *pools;
  auto created = std::make_unique<CudaPools>(device_id);
  return slot.compare_exchange_strong(pools, created.get()) ? *created.release() : *pools;
}

struct Lease {
  Memory memory;
  int device_id;
  BlockPool::Block block;
  std::vector<StreamHandle> streams;

  void operator()(std::byte*) const noexcept {
    try {
      if (memory == Memory::host) {
        fence(block.address, block.bytes, 0);
        host_pool().give_back(block);
      } else if (streams.empty()) {
        cuda_pools(device_id).pool(memory).give_back(block);
      } else {
        cuda_pools(device_id).give_back_after(block, streams);
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch)
      // CUDA has shut down, failed or stayed in the parent; the block cannot safely be used again.
    }
  }
};

}  // namespace

Buffer allocate(Memory memory, size_t bytes, int device_id) {
  if (memory == Memory::gpu) cuda_pools(device_id).reclaim();
  BlockPool& pool = memory == Memory::host ? host_pool() : cuda_pools(device_id).pool(memory);
  BlockPool::Block block = pool.take(bytes + kBufferSlack);
  if (block.address == nullptr && memory == Memory::gpu) {
    cuda_pools(device_id).reclaim(true);
    block = pool.take(bytes + kBufferSlack);
  }
  if (block.address == nullptr) {
    constexpr std::array kNames = {"host", "pinned host", "GPU"};
    fail(ErrorKind::out_of_memory, "out of {} memory: asked for {} bytes with {} already in use",
         kNames.at(static_cast<size_t>(memory)), bytes, pool.stats().bytes_in_use);
  }
  if (memory == Memory::host) fence(block.address, block.bytes, bytes + kBufferSlack);
  return {static_cast<std::byte*>(block.address), Lease{memory, device_id, block, {}}};
}

MemoryStats memory_stats(Memory memory, int device_id) {
  if (memory == Memory::host) return host_pool().stats();
  if (device_id < 0 || device_id >= kMaxGpus) return {};
  CudaPools* pools = all_cuda_pools[device_id].load();
  return pools != nullptr && !pools->is_inherited() ? pools->pool(memory).stats() : MemoryStats{};
}

void release_unused_memory() {
  host_pool().release_unused();
  for (auto& slot : all_cuda_pools) {
    if (CudaPools* pools = slot.load(); pools != nullptr && !pools->is_inherited()) {
      pools->reclaim();
      pools->pool(Memory::pinned).release_unused();
      pools->pool(Memory::gpu).release_unused();
    }
  }
}

void note_stream_use(const std::shared_ptr<void>& owner, StreamHandle stream) {
  auto* lease = std::get_deleter<Lease>(owner);
  if (lease == nullptr || lease->memory != Memory::gpu) return;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  if (std::ranges::find(lease->streams, stream) == lease->streams.end()) {
    lease->streams.push_back(stream);
  }
}

bool is_pinned(const std::shared_ptr<void>& owner) {
  const auto* lease = std::get_deleter<Lease>(owner);
  return lease != nullptr && lease->memory == Memory::pinned;
}

bool is_pooled(const std::shared_ptr<void>& owner) {
  return std::get_deleter<Lease>(owner) != nullptr;
}

}  // namespace feedline
