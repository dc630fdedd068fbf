// The runtime of a build without CUDA.
#include "device/runtime.h"

namespace feedline::cuda {

int device_count() { return 0; }
std::string unavailable_reason() { return "this build of feedline has no CUDA support"; }
int current_device() { fail_without_cuda(); }
void set_device(int) { fail_without_cuda(); }
bool has_context(int) { return false; }
int device_of(const void*) { fail_without_cuda(); }

void* allocate_gpu(size_t) { fail_without_cuda(); }
void* allocate_pinned(size_t) { fail_without_cuda(); }
void free_gpu(void*) noexcept {}
void free_pinned(void*) noexcept {}

StreamHandle create_stream() { fail_without_cuda(); }
void destroy_stream(StreamHandle) noexcept {}
bool stream_idle(StreamHandle) { fail_without_cuda(); }
void synchronize_stream(StreamHandle) { fail_without_cuda(); }
void copy_async(void*, const void*, size_t, StreamHandle) { fail_without_cuda(); }
void fill_async(void*, uint8_t, size_t, StreamHandle) { fail_without_cuda(); }

EventHandle create_event() { fail_without_cuda(); }
void destroy_event(EventHandle) noexcept {}
void record_event(EventHandle, StreamHandle) { fail_without_cuda(); }
bool event_done(EventHandle) { fail_without_cuda(); }
void synchronize_event(EventHandle) { fail_without_cuda(); }
void stream_wait_event(StreamHandle, EventHandle) { fail_without_cuda(); }

void check_launch(const char*) { fail_without_cuda(); }
void allow_shared_memory(const void*, size_t) { fail_without_cuda(); }

void TraceRange::push(const char*) {}
void TraceRange::pop() {}

}  // namespace feedline::cuda
