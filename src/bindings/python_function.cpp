#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "bindings/import_array.h"
#include "core/cancellation.h"
#include "core/fail.h"
#include "device/runtime.h"
#include "feedline/operator.h"
#include "ops/sources/feed_copier.h"

namespace feedline::python {
namespace {

// _python_function.py wraps the user's function, and documents the operator.
class PythonFunction final : public Operator {
 public:
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    constexpr int kMostOutputs = 256;
    if (*count_ < 0 || *count_ > kMostOutputs) {
      fail_argument("expected `num_outputs` from 0 to {}, got {}", kMostOutputs, *count_);
    }
    if (std::ssize(*layouts_) > *count_) {
      fail_argument("expected at most {} `output_layouts`, got {}", *count_, layouts_->size());
    }
  }

  int output_count() const override { return *count_; }

  void launch(const BatchContext& batch) const override {
    // A copy, since the list of live samples shrinks as they fail.
    const std::vector samples(batch.samples().begin(), batch.samples().end());
    GpuQueue* const queue = device_ == Device::gpu ? &batch.gpu() : nullptr;
    const std::vector<Batch> inputs = gather_inputs(samples, queue);
    std::optional<size_t> stream;
    if (queue != nullptr) stream = reinterpret_cast<size_t>(queue->stream());

    const nb::gil_scoped_acquire gil;
    try {
      const nb::handle function(static_cast<PyObject*>(function_->get()));
      size_t next = 0;
      for (const nb::handle results : function(inputs, samples.size(), stream)) {
        Pending pending;
        for (const nb::handle result : results) {
          const SampleContext& sample = samples.at(next++);
          try {
            store(result, sample, queue, pending);
          } catch (const std::exception&) {
            batch.fail(sample, std::current_exception());
          }
        }
        if (queue != nullptr) without_gil([&] { finish(pending, *queue); });
        throw_if_cancelled();
      }
    } catch (const nb::python_error& error) {
      fail(error.matches(PyExc_MemoryError) ? ErrorKind::out_of_memory : ErrorKind::internal, "{}",
           error.what());
    }
    run_releases();
    // Kernels take the type of a batch from one of its samples.
    for (int output = 0; queue != nullptr && output < *count_; ++output) {
      const std::span live = batch.samples();
      for (const SampleContext& one : live)
        check_same_kind(live[0].output(output), one.output(output));
    }
  }

 private:
  // One call's results on the GPU, which one launch copies.
  struct Pending {
    std::vector<StridedArray> copies;
    std::vector<std::shared_ptr<void>> owners;
    bool has_capsule = false;
  };

  std::vector<Batch> gather_inputs(std::span<const SampleContext> samples,
                                   const GpuQueue* queue) const {
    std::vector<Batch> inputs;
    for (int input = 0; input < samples.front().input_count(); ++input) {
      std::vector<Tensor> tensors;
      for (const SampleContext& sample : samples) tensors.push_back(sample.input(input));
      inputs.emplace_back(std::move(tensors), device_, queue != nullptr ? queue->device_id() : 0);
    }
    return inputs;
  }

  void store(nb::handle result, const SampleContext& sample, GpuQueue* queue,
             Pending& pending) const {
    if (nb::isinstance<nb::str>(result)) fail_data("{}", encode_text(result));
    if (PyErr_GivenExceptionMatches(result.ptr(), PyExc_MemoryError) != 0) {
      fail(ErrorKind::out_of_memory, "{}", encode_text(nb::str(result)));
    }
    for (int output = 0; output < *count_; ++output) {
      const nb::object given = result[output];
      const ImportedArray array = import_result(given, queue);
      TensorDesc desc = array.view.tensor;
      if (output < std::ssize(*layouts_)) desc.layout = (*layouts_)[output];
      std::byte* const to = sample.allocate_output(desc, output).data;
      if (desc.bytes() == 0) continue;
      if (array.device == Device::gpu) {
        pending.copies.push_back(strided(array.view, to));
        pending.owners.push_back(array.view.tensor.owner);
        pending.has_capsule |= PyCapsule_CheckExact(given.ptr());
      } else if (queue == nullptr) {
        copy_dense(array.view, to);
      } else {
        auto* const staged = queue->pinned<std::byte>(desc.bytes());
        copy_dense(array.view, staged);
        queue->copy(to, staged, desc.bytes());
      }
    }
  }

  // Waits, since the function's next call may overwrite what it has just returned.
  void finish(const Pending& pending, GpuQueue& queue) const {
    if (pending.copies.empty()) return;
    // Unlike an array, a capsule cannot be asked to order our stream after its producer's.
    if (pending.has_capsule && *synchronize_) cuda::synchronize_stream(nullptr);
    queue.activate();
    densify(pending.copies, queue);
    cuda::synchronize_stream(queue.stream());
  }

  static ImportedArray import_result(nb::handle result, const GpuQueue* queue) {
    try {
      ImportedArray array =
          import_array(result, queue != nullptr ? std::optional(queue->stream()) : std::nullopt);
      if (array.device == Device::cpu || array.view.tensor.bytes() == 0) return array;
      if (queue == nullptr) fail_argument("expected results on the CPU, got GPU arrays");
      if (array.device_id != queue->device_id()) {
        fail_argument("expected results on the pipeline's GPU {}, got them on GPU {}",
                      queue->device_id(), array.device_id);
      }
      return array;
    } catch (const nb::python_error& error) {
      if (error.matches(PyExc_MemoryError)) throw std::bad_alloc();
      fail_argument("{}", encode_text(nb::str(error.value())));
    }
  }

  Arg<Value::Object> function_{this, "function", required, "The function."};
  Arg<int> count_{this, "num_outputs", 1, "How many arrays it returns."};
  Arg<std::vector<std::string>> layouts_{this, "output_layouts", "A layout for each output."};
  Arg<bool> synchronize_{this, "synchronize_stream", true,
                         "Whether capsules may come from work on the default stream."};
  SampleArg<bool> samples_of_{this, "samples_of",
                              "Never read. It keeps a function with no input to a branch."};
  Device device_ = Device::cpu;
};

Schema calling_schema(std::string_view name, std::string_view doc) {
  return Schema(name, doc).cpu().gpu().inputs(0, 256).calls_back();
}

using DlTensorFunction = PythonFunction;
FEEDLINE_OPERATOR(PythonFunction, calling_schema("python_function", "Runs a Python function."));
FEEDLINE_OPERATOR(DlTensorFunction, calling_schema("dl_tensor_python_function",
                                                   "Runs a Python function on DLPack capsules."));

}  // namespace
}  // namespace feedline::python
