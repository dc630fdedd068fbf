// What the engine needs from the memory pools beyond `feedline/memory.h`.
#pragma once

#include <memory>

#include "feedline/memory.h"

namespace feedline {

/// Notes that `stream` may use this GPU buffer. Once released, it is reused only after the work
/// that is on the stream by then. Memory that is not from the pool is left alone.
void note_stream_use(const std::shared_ptr<void>& owner, StreamHandle stream);

/// Whether `owner` is pinned memory from the pool.
bool is_pinned(const std::shared_ptr<void>& owner);

/// Whether `owner` is from a pool, and so has `kBufferSlack` readable bytes after it.
bool is_pooled(const std::shared_ptr<void>& owner);

}  // namespace feedline
