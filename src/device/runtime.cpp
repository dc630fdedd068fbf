#include "device/runtime.h"

#include "core/fail.h"

namespace feedline::cuda {

void fail_without_cuda() {
  fail(ErrorKind::device, "expected a usable GPU, but {}", unavailable_reason());
}

void require_device(int device_id) {
  if (device_count() == 0) fail_without_cuda();
  if (device_id < 0 || device_id >= device_count()) {
    fail(ErrorKind::device, "expected a device_id from 0 to {}, got {}", device_count() - 1,
         device_id);
  }
}

// Selecting a GPU creates a context on it, so a thread that never chose one must not be switched
// "back" to GPU 0: every rank of a job would then hold memory there.
DeviceScope::DeviceScope(int device_id) {
  const int current = current_device();
  if (current == device_id) return;
  if (has_context(current)) previous_device_ = current;
  set_device(device_id);
}

DeviceScope::~DeviceScope() {
  try {
    if (previous_device_ >= 0) set_device(previous_device_);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the next CUDA call reports it.
  }
}

}  // namespace feedline::cuda
