#include "device/transfer.h"

#include <cstring>
#include <map>
#include <optional>

#include "device/pools.h"
#include "device/runtime.h"

namespace feedline {
namespace {

struct Run {
  const std::byte* data;
  size_t bytes;
  bool is_pinned;
};

// Neighbours are joined only within one allocation: CUDA refuses a copy that spans two.
std::vector<Run> runs_of(std::span<const Tensor* const> samples) {
  std::vector<Run> runs;
  const Tensor* previous = nullptr;
  for (const Tensor* sample : samples) {
    const size_t bytes = sample->bytes();
    if (bytes == 0) continue;
    if (previous != nullptr && sample->owner == previous->owner &&
        sample->data == runs.back().data + runs.back().bytes) {
      runs.back().bytes += bytes;
    } else {
      runs.push_back({sample->data, bytes, is_pinned(sample->owner)});
    }
    previous = sample;
  }
  return runs;
}

}  // namespace

void copy_packed(std::span<const Tensor* const> samples, Device from, std::byte* to,
                 GpuQueue& queue) {
  // Below this, copying once more on the host costs less than another call to the driver.
  constexpr size_t kWorthACall = size_t{32} << 10;
  const std::vector<Run> runs = runs_of(samples);
  size_t total = 0;
  for (const Run& run : runs) total += run.bytes;
  const bool goes_directly =
      from == Device::gpu || (std::ranges::all_of(runs, &Run::is_pinned) &&
                              (runs.size() <= 1 || total / runs.size() >= kWorthACall));
  std::byte* const staged = goes_directly ? nullptr : queue.pinned<std::byte>(total);
  size_t offset = 0;
  for (const Run& run : runs) {
    if (goes_directly) {
      queue.copy(to + offset, run.data, run.bytes);
    } else {
      std::memcpy(staged + offset, run.data, run.bytes);
    }
    offset += run.bytes;
  }
  if (!goes_directly) queue.copy(to, staged, total);
}

std::vector<const std::byte*> upload_in_place(std::span<const Tensor* const> samples,
                                              GpuQueue& queue) {
  struct Extent {
    const std::byte *begin, *end;
    size_t offset = 0;
  };
  std::map<const void*, Extent> blocks;
  std::vector<const Tensor*> pageable;
  size_t total = 0;
  for (const Tensor* sample : samples) {
    const Extent own{sample->data, sample->data + sample->bytes()};
    if (is_pinned(sample->owner)) {
      Extent& block = blocks.try_emplace(sample->owner.get(), own).first->second;
      block = {std::min(block.begin, own.begin), std::max(block.end, own.end)};
    } else {
      pageable.push_back(sample);
      total += sample->bytes();
    }
  }
  for (auto& [owner, block] : blocks) {
    block.offset = (total + 255) / 256 * 256;
    total = block.offset + (block.end - block.begin);
  }

  auto* const on_gpu = queue.scratch<std::byte>(total + kBufferSlack);
  copy_packed(pageable, Device::cpu, on_gpu, queue);
  for (const auto& [owner, block] : blocks) {
    queue.copy(on_gpu + block.offset, block.begin, block.end - block.begin);
  }
  std::vector<const std::byte*> addresses;
  addresses.reserve(samples.size());
  const std::byte* next_packed = on_gpu;
  for (const Tensor* sample : samples) {
    if (const auto block = blocks.find(sample->owner.get()); block != blocks.end()) {
      addresses.push_back(on_gpu + block->second.offset + (sample->data - block->second.begin));
    } else {
      addresses.push_back(next_packed);
      next_packed += sample->bytes();
    }
  }
  return addresses;
}

Batch copy_batch(const Batch& batch, Device device, int device_id) {
  const Buffer block =
      allocate(device == Device::gpu ? Memory::gpu : Memory::host, batch.bytes(), device_id);
  std::vector<const Tensor*> from;
  std::vector<Tensor> samples = batch.samples();
  std::byte* next = block.get();
  for (int i = 0; i < batch.size(); ++i) {
    from.push_back(&batch[i]);
    samples[i].data = next;
    samples[i].owner = block;
    next += batch[i].bytes();
  }
  const bool uses_gpu = device == Device::gpu || batch.device() == Device::gpu;
  std::optional<cuda::DeviceScope> scope;
  if (uses_gpu) scope.emplace(device == Device::gpu ? device_id : batch.device_id());
  next = block.get();
  for (const Run& run : runs_of(from)) {
    // On the default stream, so that it follows whatever the user has queued there.
    if (uses_gpu) {
      cuda::copy_async(next, run.data, run.bytes, nullptr);
    } else {
      std::memcpy(next, run.data, run.bytes);
    }
    next += run.bytes;
  }
  if (uses_gpu) cuda::synchronize_stream(nullptr);
  return {std::move(samples), device, device_id, batch.like()};
}

}  // namespace feedline
