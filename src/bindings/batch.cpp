// One class serves both TensorList and Tensor: a tensor is a batch of one.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "bindings/import_array.h"
#include "core/fail.h"
#include "device/runtime.h"
#include "device/transfer.h"
#include "ops/sources/feed_copier.h"

namespace feedline::python {
namespace {

Batch single(Tensor tensor, const Batch& from) {
  return {{std::move(tensor)}, from.device(), from.device_id()};
}

nb::tuple to_tuple(const Shape& shape) {
  nb::list extents;
  for (const int64_t extent : shape) extents.append(extent);
  return nb::tuple(extents);
}

// Shares the user's memory where it is dense.
Batch wrap(nb::handle data, bool is_batch, const std::string& layout) {
  ImportedBatch imported;
  if (is_batch) {
    imported = import_batch(data, {});
  } else {
    ImportedArray array = import_array(data, {});
    imported = {{std::move(array.view)}, array.device, array.device_id};
  }
  std::vector<Tensor> samples;
  for (const ArrayView& array : imported.samples) {
    samples.push_back(array.tensor);
    if (!layout.empty()) samples.back().layout = layout;
  }
  const FeedOptions options{.device = imported.device, .like = imported.like};
  const Memory memory = imported.device == Device::gpu ? Memory::gpu : Memory::host;
  Batch batch;
  without_gil([&] {
    FeedCopier copier;
    const ProvidedBatch taken = copier.take(
        {imported.samples, std::move(samples), options, memory, imported.device_id, true});
    if (taken.ready) cuda::synchronize_event(taken.ready.get());
    batch = taken.batch;
  });
  return batch;
}

Batch copied(const Batch& batch, bool to_gpu) {
  Batch copy;
  without_gil([&] {
    const bool uploads = to_gpu && batch.device() == Device::cpu;
    if (uploads) cuda::require_device(0);
    copy = copy_batch(batch, to_gpu ? Device::gpu : Device::cpu,
                      uploads ? cuda::current_device() : batch.device_id());
  });
  return copy;
}

Batch contiguous(const Batch& batch) {
  return batch.is_contiguous() ? batch : copied(batch, batch.device() == Device::gpu);
}

// The same bytes under other descriptions.
Batch described(const Batch& batch, int dtype, const std::vector<std::vector<int64_t>>& shapes,
                const std::string& layout) {
  std::vector<Tensor> samples = batch.samples();
  for (size_t i = 0; i < samples.size(); ++i) {
    const TensorDesc desc{static_cast<DType>(dtype), Shape(shapes.at(i)), layout};
    if (desc.bytes() != samples[i].bytes()) {
      fail_argument("expected a shape and type of {} bytes, got {} of {}", samples[i].bytes(),
                    to_string(desc.shape), to_string(desc.dtype));
    }
    static_cast<TensorDesc&>(samples[i]) = desc;
  }
  return {std::move(samples),
          batch.device(),
          batch.device_id(),
          {static_cast<DType>(dtype), batch.like().shape, layout}};
}

// All elements, as one vector.
Batch joined(const Batch& any) {
  const auto batch = std::make_shared<Batch>(contiguous(any));
  const auto count = static_cast<int64_t>(batch->bytes() / size_of(batch->dtype()));
  const auto shares_owner = [&](const Tensor& sample) { return sample.owner == (*batch)[0].owner; };
  const bool has_one_owner =
      batch->size() > 0 && std::ranges::all_of(batch->samples(), shares_owner);
  return single(
      {{batch->dtype(), {count}}, batch->data(), has_one_owner ? (*batch)[0].owner : batch},
      *batch);
}

void note_use(const Batch& batch, size_t stream) { note_stream_use(batch, pointer_at(stream)); }

void copy_to_address(const Batch& batch, size_t address, size_t stream, bool wait) {
  // CUDA tells from the address where a GPU batch goes.
  const CopyOptions options{.stream = pointer_at(stream), .async = !wait};
  without_gil([&] { copy_to(batch, pointer_at(address), options); });
}

}  // namespace

void bind_batch(nb::module_& module) {
  nb::class_<Batch>(module, "Batch")
      .def_static("wrap", wrap)
      .def("__len__", &Batch::size)
      .def_prop_ro("on_gpu", [](const Batch& b) { return b.device() == Device::gpu; })
      .def_prop_ro("device_id", &Batch::device_id)
      .def_prop_ro("dtype", [](const Batch& b) { return static_cast<int>(b.dtype()); })
      .def_prop_ro("ndim", &Batch::rank)
      .def_prop_ro("layout", [](const Batch& b) { return b.layout().view(); })
      .def_prop_ro("address", [](const Batch& b) { return reinterpret_cast<size_t>(b.data()); })
      .def_prop_ro("is_uniform", &Batch::is_uniform)
      .def_prop_ro("is_contiguous", &Batch::is_contiguous)
      .def("shape", [](const Batch& b, size_t i) { return to_tuple(b.samples().at(i).shape); })
      .def("source",
           [](const Batch& b, size_t i) {
             const auto& source = b.samples().at(i).source;
             return decode_text(source ? source->name() : "");
           })
      .def("sample", [](const Batch& b, size_t i) { return single(b.samples().at(i), b); })
      .def("whole",
           [](const Batch& b) {
             return single(
                 b.is_contiguous() || !b.is_uniform() ? b.as_tensor() : contiguous(b).as_tensor(),
                 b);
           })
      .def("joined", joined)
      .def("copied", copied)
      .def("described", described)
      .def("note_use", note_use)
      .def("copy_to_address", copy_to_address)
      .def("dlpack", [](const Batch& b, bool versioned) {
        return export_dlpack(b.samples().at(0), b.device() == Device::gpu ? b.device_id() : -1,
                             versioned);
      });
}

}  // namespace feedline::python
