#include "bindings/import_array.h"

#include "core/fail.h"
#include "device/runtime.h"

namespace feedline::python {
namespace {

// Empty for a format that only NumPy can make sense of, such as the other byte order.
std::optional<DType> type_of_format(std::string_view format, Py_ssize_t item_size) {
  if (format.size() == 2 && std::string_view("@=<").find(format[0]) != std::string_view::npos) {
    format.remove_prefix(1);
  }
  const auto is_one_of = [&](std::string_view letters) {
    return format.size() == 1 && letters.find(format[0]) != std::string_view::npos;
  };
  for (const DType type : kDTypes) {
    const char* letters = type == DType::boolean  ? "?"
                          : is_floating(type)     ? "efd"
                          : type <= DType::uint64 ? "BHILQN"
                                                  : "bhilqn";
    if (size_of(type) == item_size && is_one_of(letters)) return type;
  }
  return std::nullopt;
}

std::optional<ImportedArray> import_buffer(nb::handle object) {
  auto fresh = std::make_unique<Py_buffer>();
  if (PyObject_GetBuffer(object.ptr(), fresh.get(), PyBUF_RECORDS_RO) != 0) {
    PyErr_Clear();
    return std::nullopt;
  }
  const Py_buffer& buffer = *fresh;
  ImportedArray array;
  Tensor& tensor = array.view.tensor;
  tensor.owner = deferred_owner(fresh.release(), [](void* held) {
    const std::unique_ptr<Py_buffer> owned(static_cast<Py_buffer*>(held));
    PyBuffer_Release(owned.get());
  });
  const auto type = type_of_format(buffer.format != nullptr ? buffer.format : "B", buffer.itemsize);
  if (!type) return std::nullopt;
  tensor.dtype = *type;
  tensor.data = static_cast<std::byte*>(buffer.buf);
  tensor.reused = buffer.readonly != 0;  // Outputs are writable.
  for (int axis = 0; axis < buffer.ndim; ++axis) tensor.shape.push_back(buffer.shape[axis]);
  if (buffer.strides != nullptr) {
    std::copy_n(buffer.strides, buffer.ndim, array.view.strides.emplace().begin());
  }
  return array;
}

// (address, type, shape, strides or None, owner, producer's stream or None)
ImportedArray import_cuda_interface(const nb::tuple& fields) {
  ImportedArray array{{}, Device::gpu};
  Tensor& tensor = array.view.tensor;
  const auto address_at = [&](int i) { return pointer_at(nb::cast<size_t>(fields[i])); };
  tensor.data = static_cast<std::byte*>(address_at(0));
  tensor.dtype = static_cast<DType>(nb::cast<int>(fields[1]));
  for (const nb::handle extent : fields[2]) tensor.shape.push_back(nb::cast<int64_t>(extent));
  if (!fields[3].is_none()) {
    auto& strides = array.view.strides.emplace();
    for (int axis = 0; axis < tensor.shape.rank(); ++axis) {
      strides[axis] = nb::cast<int64_t>(fields[3][axis]);
    }
  }
  tensor.owner = keep_alive(fields[4]);
  if (tensor.bytes() > 0) array.device_id = cuda::device_of(tensor.data);
  if (!fields[5].is_none()) {
    without_gil([stream = address_at(5)] { cuda::synchronize_stream(stream); });
  }
  return array;
}

ImportedBatch of_batch(const Batch& batch) {
  ImportedBatch imported{{}, batch.device(), batch.device_id(), batch.like()};
  for (const Tensor& sample : batch.samples()) imported.samples.push_back({sample});
  return imported;
}

ImportedBatch split_samples(const ImportedArray& array) {
  const Tensor& whole = array.view.tensor;
  if (whole.shape.rank() == 0) {
    fail_argument("expected a batch, whose first axis counts its samples, got a scalar");
  }
  ArrayView sample{whole};
  sample.tensor.shape = Shape(std::span(whole.shape.begin() + 1, whole.shape.end()));
  sample.tensor.layout = whole.layout.view().substr(whole.layout.empty() ? 0 : 1);
  auto step = static_cast<int64_t>(sample.tensor.bytes());
  if (array.view.strides) {
    step = array.view.strides->front();
    std::copy(array.view.strides->begin() + 1, array.view.strides->end(),
              sample.strides.emplace().begin());
  }
  constexpr int64_t kMostSamples = 1 << 24;
  if (whole.shape[0] > kMostSamples) {
    fail_argument("expected at most {} samples in a batch, got {}", kMostSamples, whole.shape[0]);
  }
  ImportedBatch batch{std::vector(whole.shape[0], sample), array.device, array.device_id,
                      sample.tensor.desc()};
  for (int64_t i = 0; i < whole.shape[0]; ++i) batch.samples[i].tensor.data += i * step;
  return batch;
}

}  // namespace

ImportedArray import_array(nb::handle object, std::optional<StreamHandle> stream) {
  // Our own tensors are buffers too, but carry a layout and a source as well.
  if (PyObject_CheckBuffer(object.ptr()) != 0 && !nb::hasattr(object, "_batch")) {
    if (auto array = import_buffer(object)) return std::move(*array);
  }
  // The protocols' dialects are easier to handle in Python.
  const nb::object adapted =
      nb::module_::import_("feedline._arrays")
          .attr("adapt")(object, reinterpret_cast<size_t>(stream.value_or(nullptr)));
  if (PyCapsule_CheckExact(adapted.ptr())) return import_dlpack(adapted);
  if (nb::isinstance<nb::tuple>(adapted))
    return import_cuda_interface(nb::borrow<nb::tuple>(adapted));
  if (nb::isinstance<Batch>(adapted)) {
    const auto& single = nb::cast<const Batch&>(adapted);
    return {{single[0]}, single.device(), single.device_id()};
  }
  return import_buffer(adapted).value();
}

ImportedBatch import_batch(nb::handle object, std::optional<StreamHandle> stream) {
  if (nb::isinstance<Batch>(object)) return of_batch(nb::cast<const Batch&>(object));
  if (!nb::isinstance<nb::list>(object) && !nb::isinstance<nb::tuple>(object)) {
    return split_samples(import_array(object, stream));
  }
  ImportedBatch batch;
  for (const nb::handle item : object) {
    ImportedArray array = import_array(item, stream);
    if (!batch.samples.empty() &&
        (array.device != batch.device || array.device_id != batch.device_id)) {
      fail_argument("expected all samples of a batch on one device, but sample {} is on another",
                    batch.samples.size());
    }
    batch.device = array.device;
    batch.device_id = array.device_id;
    batch.samples.push_back(std::move(array.view));
  }
  return batch;
}

}  // namespace feedline::python
