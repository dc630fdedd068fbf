#include <nanobind/stl/vector.h>

#include <cstring>

#include "bindings/import_array.h"
#include "core/fail.h"
#include "feedline/operator.h"
#include "kernels/copy/dense.h"

namespace feedline::python {
namespace {

// _python_function.py wraps the user's function, and documents the operator.
class PythonFunction final : public Operator {
 public:
  void configure(const NodeSetup&) override {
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
    const std::vector<Batch> inputs = gather_inputs(batch.samples());
    const nb::gil_scoped_acquire gil;
    try {
      const nb::handle function(static_cast<PyObject*>(function_->get()));
      const nb::object results = function(inputs, batch.samples().size());
      size_t next = 0;
      batch.for_each([&](const SampleContext& sample) { store(results[next++], sample); });
    } catch (const nb::python_error& error) {
      fail(ErrorKind::internal, "{}", error.what());
    }
    run_releases();
  }

 private:
  static std::vector<Batch> gather_inputs(std::span<const SampleContext> samples) {
    std::vector<Batch> inputs;
    for (int input = 0; input < samples.front().input_count(); ++input) {
      std::vector<Tensor> tensors;
      for (const SampleContext& sample : samples) tensors.push_back(sample.input(input));
      inputs.emplace_back(std::move(tensors), Device::cpu);
    }
    return inputs;
  }

  void store(nb::handle result, const SampleContext& sample) const {
    if (nb::isinstance<nb::str>(result)) fail_data("{}", encode_text(result));
    for (int output = 0; output < *count_; ++output) {
      const ImportedArray array = import_result(result[output]);
      TensorDesc desc = array.view.tensor;
      if (output < std::ssize(*layouts_)) desc.layout = (*layouts_)[output];
      const Tensor& stored = sample.allocate_output(desc, output);
      if (array.view.strides) {
        densify({array.view.tensor.data, desc.shape, *array.view.strides, size_of(desc.dtype),
                 stored.data});
      } else if (desc.bytes() > 0) {
        std::memcpy(stored.data, array.view.tensor.data, desc.bytes());
      }
    }
  }

  static ImportedArray import_result(nb::handle result) {
    try {
      ImportedArray array = import_array(result, {});
      if (array.device == Device::gpu) fail_argument("expected results on the CPU, got GPU arrays");
      return array;
    } catch (const nb::python_error& error) {
      fail_argument("{}", encode_text(nb::str(error.value())));
    }
  }

  Arg<Value::Object> function_{this, "function", required, "The function."};
  Arg<int> count_{this, "num_outputs", 1, "How many arrays it returns."};
  Arg<std::vector<std::string>> layouts_{this, "output_layouts", "A layout for each output."};
};

FEEDLINE_OPERATOR(
    PythonFunction,
    Schema("python_function", "Runs a Python function.").cpu().inputs(0, 256).calls_back());

}  // namespace
}  // namespace feedline::python
