#include "device/transfer.h"

#include <cstring>
#include <map>

#include "core/fail.h"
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

struct Piece {
  void* to;
  const void* from;
  size_t bytes;
};

void copy_pieces(const Batch& batch, std::span<const Piece> pieces, const CopyOptions& options) {
  if (pieces.empty()) return;
  const bool from_gpu = batch.device() == Device::gpu;
  if (!from_gpu && options.device == Device::cpu) {
    for (const Piece& piece : pieces) std::memcpy(piece.to, piece.from, piece.bytes);
    return;
  }
  int device_id = batch.device_id();
  if (options.device == Device::gpu) {
    cuda::require_device(0);
    const int found = cuda::device_of(pieces[0].to);
    if (found < 0) fail_argument("expected a destination on a GPU, got one in host memory");
    if (!from_gpu) device_id = found;
  }
  // Only the GPU pool can keep memory from reuse until a stream has finished with it.
  const bool returns_early =
      options.async && from_gpu &&
      std::ranges::all_of(batch.samples(), [](const Tensor& t) { return is_pooled(t.owner); });
  if (returns_early) note_stream_use(batch, options.stream);
  const cuda::DeviceScope scope(device_id);
  for (const Piece& piece : pieces) {
    cuda::copy_async(piece.to, piece.from, piece.bytes, options.stream);
  }
  if (!returns_early) cuda::synchronize_stream(options.stream);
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

Buffer place_end_to_end(std::span<Tensor> samples, Memory memory, int device_id) {
  size_t total = 0;
  for (const Tensor& sample : samples) total += sample.bytes();
  Buffer block = allocate(memory, total, device_id);
  std::byte* next = block.get();
  for (Tensor& sample : samples) {
    sample.data = next;
    sample.owner = block;
    next += sample.bytes();
  }
  return block;
}

Batch copy_batch(const Batch& batch, Device device, int device_id) {
  std::vector<Tensor> samples = batch.samples();
  const Buffer block =
      place_end_to_end(samples, device == Device::gpu ? Memory::gpu : Memory::host, device_id);
  // On the default stream, so that it follows whatever the user has queued there.
  copy_to(batch, block.get(), {.device = device});
  return {std::move(samples), device, device_id, batch.like()};
}

void copy_to(const Batch& batch, void* to, const CopyOptions& options) {
  if (to == nullptr && batch.bytes() > 0) {
    fail_argument("expected an address to copy to, got a null pointer");
  }
  std::vector<const Tensor*> samples;
  samples.reserve(batch.size());
  for (const Tensor& sample : batch.samples()) samples.push_back(&sample);
  std::vector<Piece> pieces;
  auto* next = static_cast<std::byte*>(to);
  for (const Run& run : runs_of(samples)) {
    pieces.push_back({next, run.data, run.bytes});
    next += run.bytes;
  }
  copy_pieces(batch, pieces, options);
}

void copy_samples_to(const Batch& batch, std::span<void* const> to, const CopyOptions& options) {
  if (std::ssize(to) != batch.size()) {
    fail_argument("expected an address for each of {} samples, got {}", batch.size(), to.size());
  }
  std::vector<Piece> pieces;
  for (int i = 0; i < batch.size(); ++i) {
    if (batch[i].bytes() == 0) continue;
    if (to[i] == nullptr) {
      fail_argument("expected an address to copy sample {} to, got a null pointer", i);
    }
    pieces.push_back({to[i], batch[i].data, batch[i].bytes()});
  }
  copy_pieces(batch, pieces, options);
}

void note_stream_use(const Batch& batch, StreamHandle stream) {
  if (batch.device() != Device::gpu) return;
  for (const Tensor& sample : batch.samples()) note_stream_use(sample.owner, stream);
}

}  // namespace feedline
