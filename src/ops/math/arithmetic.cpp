// What Python's operators and `feedline.math` make.
#include "core/fail.h"
#include "ops/math/formula_operator.h"

namespace feedline {
namespace {

Shape broadcast_shapes(const Shape& a, const Shape& b) {
  const Shape& shorter = a.rank() < b.rank() ? a : b;
  Shape result = a.rank() < b.rank() ? b : a;
  for (int axis = 0; axis < shorter.rank(); ++axis) {
    int64_t& extent = result[axis + result.rank() - shorter.rank()];
    if (extent == 1) extent = shorter[axis];
    if (extent != shorter[axis] && shorter[axis] != 1) {
      fail_argument("expected shapes whose last extents are equal or 1, got {} and {}",
                    to_string(a), to_string(b));
    }
  }
  return result;
}

Layout broadcast_layouts(const Layout& a, const Layout& b) {
  if (a.view().ends_with(b.view())) return a;
  if (b.view().ends_with(a.view())) return b;
  fail_argument(R"(expected one layout to end with the other, got "{}" and "{}")", a.view(),
                b.view());
}

class Arithmetic final : public FormulaOperator {
 public:
  Arithmetic() : FormulaOperator(0) {}

  void configure(const NodeSetup& setup) override {
    expression = arithmetic::parse_expression(*text_, setup.input_count);
  }

  void plan(const SampleContext& sample) const override {
    const int count = sample.input_count();
    TensorDesc output = count > 0 ? sample.input().desc() : TensorDesc{};
    for (int i = 1; i < count; ++i) {
      const Tensor& input = sample.input(i);
      output.shape = broadcast_shapes(output.shape, input.shape);
      output.layout = broadcast_layouts(output.layout, input.layout);
    }
    if (output.layout.size() != output.shape.rank()) output.layout = {};
    output.dtype = formula(sample).output;
    sample.plan_output(output);
  }

 private:
  Arg<std::string> text_{this, "expression", required,
                         R"(In postfix order, such as "$0 float32:0.5 * $1 +".)"};
};

using MathFunction = Arithmetic;

FEEDLINE_OPERATOR(Arithmetic, Schema("_arithmetic", "Evaluates an expression for each element.")
                                  .cpu()
                                  .gpu()
                                  .inputs(0, arithmetic::kMaxInputs));
FEEDLINE_OPERATOR(MathFunction,
                  Schema("_math", "The same, with functions that each device rounds its own way.")
                      .cpu()
                      .gpu()
                      .gpu_within(1e-6)
                      .inputs(0, arithmetic::kMaxInputs));

}  // namespace
}  // namespace feedline
