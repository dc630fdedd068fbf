// Moving batches between the host and the GPU in as few copies as their memory allows.
#pragma once

#include <span>
#include <vector>

#include "feedline/gpu_queue.h"
#include "feedline/transfer.h"

namespace feedline {

/// Points the samples, in order and end to end, into one new block. Nothing is copied.
Buffer place_end_to_end(std::span<Tensor> samples, Memory memory, int device_id);

/// Queues a copy of the samples, in order and end to end, to `to`. Either side may be the GPU.
/// Host memory that is not pinned is read before the call returns.
void copy_packed(std::span<const Tensor* const> samples, Device from, std::byte* to,
                 GpuQueue& queue);

/// Copies host samples to the queue's scratch memory, and returns where each will be. Samples of
/// one pinned block go in one copy, with whatever lies between them. Each result may be read from
/// the 16-byte boundary before it to `kBufferSlack` bytes after it.
std::vector<const std::byte*> upload_in_place(std::span<const Tensor* const> samples,
                                              GpuQueue& queue);

}  // namespace feedline
