#include <cuda_runtime_api.h>
#include <nvtx3/nvToolsExt.h>

#include "core/fail.h"
#include "device/fork_advice.h"
#include "device/runtime.h"

namespace feedline::cuda {
namespace {

std::string describe_status(cudaError_t status) {
  const char* const text = cudaGetErrorString(status);
  return status == cudaErrorInitializationError ? fmt::format("{} ({})", text, kForkAdvice) : text;
}

void check(cudaError_t status, const char* action) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // Or the next launch would be blamed for it.
  fail(status == cudaErrorMemoryAllocation ? ErrorKind::out_of_memory : ErrorKind::device,
       "CUDA could not {}: {}", action, describe_status(status));
}

struct Probe {
  int count = 0;
  cudaError_t status = cudaSuccess;
};

const Probe& probe() {
  static const Probe result = [] {
    Probe found;
    found.status = cudaGetDeviceCount(&found.count);
    if (found.status != cudaSuccess) found.count = 0;
    return found;
  }();
  return result;
}

void* null_if_exhausted(cudaError_t status, void* address) {
  if (status == cudaErrorMemoryAllocation) {
    cudaGetLastError();
    return nullptr;
  }
  check(status, "allocate memory");
  return address;
}

bool is_ready(cudaError_t status) {
  if (status == cudaErrorNotReady) return false;
  check(status, "finish its work");
  return true;
}

cudaStream_t native(StreamHandle stream) { return static_cast<cudaStream_t>(stream); }
cudaEvent_t native_event(EventHandle event) { return static_cast<cudaEvent_t>(event); }

}  // namespace

int device_count() { return probe().count; }

std::string unavailable_reason() {
  if (probe().status == cudaErrorInsufficientDriver) {
    return fmt::format("no NVIDIA driver for CUDA {} or later is installed", CUDART_VERSION / 1000);
  }
  return describe_status(probe().status == cudaSuccess ? cudaErrorNoDevice : probe().status);
}

int current_device() {
  int device_id = 0;
  check(cudaGetDevice(&device_id), "tell the current GPU");
  return device_id;
}

void set_device(int device_id) { check(cudaSetDevice(device_id), "select the GPU"); }

bool has_context(int device_id) {
  using GetState = int (*)(int device, unsigned* flags, int* active);
  static const auto get_state = [] {
    void* function = nullptr;
    check(cudaGetDriverEntryPointByVersion("cuDevicePrimaryCtxGetState", &function, 12000,
                                           cudaEnableDefault),
          "reach the driver");
    return reinterpret_cast<GetState>(function);
  }();
  unsigned flags = 0;
  int active = 0;
  return get_state != nullptr && get_state(device_id, &flags, &active) == 0 && active != 0;
}

int device_of(const void* address) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, address), "look up an address");
  const bool on_gpu =
      attributes.type == cudaMemoryTypeDevice || attributes.type == cudaMemoryTypeManaged;
  return on_gpu ? attributes.device : -1;
}

void* allocate_gpu(size_t bytes) {
  void* address = nullptr;
  const cudaError_t status = cudaMalloc(&address, bytes);
  return null_if_exhausted(status, address);
}

void* allocate_pinned(size_t bytes) {
  void* address = nullptr;
  const cudaError_t status = cudaHostAlloc(&address, bytes, cudaHostAllocPortable);
  return null_if_exhausted(status, address);
}

void free_gpu(void* address) noexcept { cudaFree(address); }
void free_pinned(void* address) noexcept { cudaFreeHost(address); }

StreamHandle create_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "create a stream");
  return stream;
}

void destroy_stream(StreamHandle stream) noexcept { cudaStreamDestroy(native(stream)); }

bool stream_idle(StreamHandle stream) { return is_ready(cudaStreamQuery(native(stream))); }

void synchronize_stream(StreamHandle stream) {
  check(cudaStreamSynchronize(native(stream)), "finish its work");
}

void copy_async(void* to, const void* from, size_t bytes, StreamHandle stream) {
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, native(stream)), "copy memory");
}

void fill_async(void* to, uint8_t value, size_t bytes, StreamHandle stream) {
  check(cudaMemsetAsync(to, value, bytes, native(stream)), "fill memory");
}

EventHandle create_event() {
  cudaEvent_t event = nullptr;
  check(cudaEventCreateWithFlags(&event, cudaEventDisableTiming | cudaEventBlockingSync),
        "create an event");
  return event;
}

void destroy_event(EventHandle event) noexcept { cudaEventDestroy(native_event(event)); }

void record_event(EventHandle event, StreamHandle stream) {
  check(cudaEventRecord(native_event(event), native(stream)), "record an event");
}

bool event_done(EventHandle event) { return is_ready(cudaEventQuery(native_event(event))); }

void synchronize_event(EventHandle event) {
  check(cudaEventSynchronize(native_event(event)), "finish its work");
}

void stream_wait_event(StreamHandle stream, EventHandle event) {
  check(cudaStreamWaitEvent(native(stream), native_event(event)), "order two streams");
}

void check_launch(const char* kernel) {
  const cudaError_t status = cudaGetLastError();
  if (status != cudaSuccess) {
    fail(ErrorKind::device, "CUDA could not launch {}: {}", kernel, cudaGetErrorString(status));
  }
}

void allow_shared_memory(const void* kernel, size_t bytes) {
  check(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                             static_cast<int>(bytes)),
        "reserve shared memory");
}

void TraceRange::push(const char* name) { nvtxRangePushA(name); }
void TraceRange::pop() { nvtxRangePop(); }

}  // namespace feedline::cuda
