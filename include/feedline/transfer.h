// Copying batches out of the engine, and using GPU batches on the caller's streams.
#pragma once

#include <span>

#include "feedline/batch.h"
#include "feedline/memory.h"

namespace feedline {

/// A contiguous copy on a device, complete when the call returns.
Batch copy_batch(const Batch& batch, Device device, int device_id);

struct CopyOptions {
  Device device = Device::cpu;    ///< Where the destination is.
  StreamHandle stream = nullptr;  ///< Carries the copy, if either side is on a GPU.
  /// Lets the call return once the copy is queued. It then implies `note_stream_use`.
  bool async = false;
};

/// Copies the samples end to end to `batch.bytes()` bytes of the caller's memory.
void copy_to(const Batch& batch, void* to, const CopyOptions& options = {});
/// Copies each sample to its own destination.
void copy_samples_to(const Batch& batch, std::span<void* const> to,
                     const CopyOptions& options = {});

/// Notes that work on `stream` uses a GPU batch. When the last copy of the batch is dropped, its
/// memory is reused only after what is on the stream by then; the stream must still exist.
void note_stream_use(const Batch& batch, StreamHandle stream);

}  // namespace feedline
