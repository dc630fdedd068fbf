#include "bindings/dlpack.h"

#include <dlpack/dlpack.h>

#include "core/fail.h"

namespace feedline::python {
namespace {

template <class Managed>
constexpr bool kIsVersioned = std::is_same_v<Managed, DLManagedTensorVersioned>;
template <class Managed>
constexpr const char* kCapsuleName = kIsVersioned<Managed> ? "dltensor_versioned" : "dltensor";
template <class Managed>
constexpr const char* kUsedName =
    kIsVersioned<Managed> ? "used_dltensor_versioned" : "used_dltensor";

DLDataType to_dlpack(DType type) {
  const auto bits = static_cast<uint8_t>(8 * size_of(type));
  if (type == DType::boolean) return {kDLBool, bits, 1};
  if (type == DType::bfloat16) return {kDLBfloat, bits, 1};
  if (is_floating(type)) return {kDLFloat, bits, 1};
  return {static_cast<uint8_t>(type <= DType::uint64 ? kDLUInt : kDLInt), bits, 1};
}

DType from_dlpack(DLDataType type) {
  for (const DType candidate : kDTypes) {
    const DLDataType known = to_dlpack(candidate);
    if (known.code == type.code && known.bits == type.bits && type.lanes == 1) return candidate;
  }
  fail_argument(
      "expected booleans, integers or floats of 16 to 64 bits, got {}",
      type.code == kDLComplex ? "complex numbers" : fmt::format("DLPack type {}", type.code));
}

template <class Managed>
nb::object make_capsule(const Tensor& tensor, int device_id) {
  struct Export {
    Managed managed{};
    Tensor tensor;
    std::array<int64_t, kMaxRank> strides{};
  };
  auto held = std::make_unique<Export>();
  held->tensor = tensor;
  int64_t stride = 1;
  for (int axis = tensor.shape.rank(); axis-- > 0; stride *= tensor.shape[axis]) {
    held->strides[axis] = stride;
  }
  held->managed.dl_tensor = {tensor.data,
                             device_id < 0 ? DLDevice{kDLCPU, 0} : DLDevice{kDLCUDA, device_id},
                             tensor.shape.rank(),
                             to_dlpack(tensor.dtype),
                             &held->tensor.shape[0],
                             held->strides.data(),
                             0};
  if constexpr (kIsVersioned<Managed>) held->managed.version = {1, 0};
  held->managed.manager_ctx = held.get();
  held->managed.deleter = [](Managed* self) { delete static_cast<Export*>(self->manager_ctx); };
  PyObject* capsule = PyCapsule_New(&held->managed, kCapsuleName<Managed>, [](PyObject* self) {
    if (PyCapsule_IsValid(self, kCapsuleName<Managed>) == 0) return;  // A consumer has taken it.
    auto* managed = static_cast<Managed*>(PyCapsule_GetPointer(self, kCapsuleName<Managed>));
    managed->deleter(managed);
  });
  if (capsule == nullptr) throw nb::python_error();
  std::ignore = held.release();
  return nb::steal(capsule);
}

template <class Managed>
ImportedArray take_capsule(nb::handle capsule) {
  auto* managed = static_cast<Managed*>(PyCapsule_GetPointer(capsule.ptr(), kCapsuleName<Managed>));
  if constexpr (kIsVersioned<Managed>) {
    if (managed->version.major != DLPACK_MAJOR_VERSION) {
      fail_argument("expected DLPack 1, got version {}", managed->version.major);
    }
  }
  const DLTensor& source = managed->dl_tensor;
  ImportedArray array;
  Tensor& tensor = array.view.tensor;
  tensor.dtype = from_dlpack(source.dtype);
  tensor.shape = Shape(std::span<const int64_t>(source.shape, source.ndim));
  tensor.data = static_cast<std::byte*>(source.data) + source.byte_offset;
  if constexpr (kIsVersioned<Managed>) {
    tensor.reused = (managed->flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;  // Outputs are writable.
  }
  if (source.strides != nullptr) {
    auto& strides = array.view.strides.emplace();
    for (int axis = 0; axis < source.ndim; ++axis) {
      strides[axis] = source.strides[axis] * size_of(tensor.dtype);
    }
  }
  const DLDeviceType place = source.device.device_type;
  if (place == kDLCUDA || place == kDLCUDAManaged) {
    array.device = Device::gpu;
    array.device_id = source.device.device_id;
  } else if (place != kDLCPU && place != kDLCUDAHost) {
    fail_argument("expected an array on the CPU or a CUDA GPU, got DLPack device type {}",
                  static_cast<int>(place));
  }
  PyCapsule_SetName(capsule.ptr(), kUsedName<Managed>);
  tensor.owner = deferred_owner(managed, [](void* held) {
    auto* self = static_cast<Managed*>(held);
    if (self->deleter != nullptr) self->deleter(self);
  });
  return array;
}

}  // namespace

nb::object export_dlpack(const Tensor& tensor, int device_id, bool versioned) {
  return versioned ? make_capsule<DLManagedTensorVersioned>(tensor, device_id)
                   : make_capsule<DLManagedTensor>(tensor, device_id);
}

ImportedArray import_dlpack(nb::handle capsule) {
  if (PyCapsule_IsValid(capsule.ptr(), kCapsuleName<DLManagedTensorVersioned>) != 0) {
    return take_capsule<DLManagedTensorVersioned>(capsule);
  }
  if (PyCapsule_IsValid(capsule.ptr(), kCapsuleName<DLManagedTensor>) != 0) {
    return take_capsule<DLManagedTensor>(capsule);
  }
  fail_argument("expected a DLPack capsule that has not been used, got another kind");
}

}  // namespace feedline::python
