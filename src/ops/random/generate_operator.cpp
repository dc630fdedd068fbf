#include "ops/random/generate_operator.h"

#include "core/fail.h"

namespace feedline {

Schema generate_schema(std::string_view name, std::string doc) {
  doc += "\n\nA sample is one number, unless `shape` is given or an input lends its shape.";
  return Schema(name, doc).inputs(0, 1, {InputUse::shape}).random().cpu().gpu();
}

GeneratedShape::GeneratedShape(DType default_type)
    : shape_(this, "shape", "The shape of each sample."),
      dtype_(this, "dtype", default_type, "The output's type.") {}

void GeneratedShape::configure(const NodeSetup& setup) {
  if (setup.input_count > 0 && shape_.given()) {
    fail_argument("expected either `shape` or an input to take the shape from, got both");
  }
}

int64_t GeneratedShape::plan_shape(const SampleContext& sample) const {
  TensorDesc output{*dtype_};
  if (shape_.given()) {
    output.shape = shape_.varies() ? Shape(shape_(sample)) : Shape(shape_.constant());
  } else if (sample.input_count() > 0) {
    output.shape = sample.input().shape;
  }
  sample.plan_output(output);
  return output.shape.volume();
}

}  // namespace feedline
