#include "core/fail.h"
#include "ops/shape/reshape_arguments.h"

namespace feedline {
namespace {

constexpr const char* kReinterpretDoc = R"(Reads the same bytes as another type, shape or layout.

Unless a shape is given, as an argument or a second input, the last axis grows or shrinks to suit
the new type.)";

class Reinterpret : public Operator {
  void configure(const NodeSetup& setup) override {
    target_.check(setup);
    if (!target_.given(setup) && !dtype_.given()) {
      fail_argument("expected a new type, shape or layout, got none");
    }
  }

  void plan(const SampleContext& sample) const override {
    sample.plan_output(target_.apply(sample, dtype_.value_or(sample.input().dtype)));
  }

  ReshapeArguments target_{this};
  Arg<DType> dtype_{this, "dtype", "The new type; by default the input's."};
};

FEEDLINE_OPERATOR(Reinterpret, Schema("reinterpret", kReinterpretDoc)
                                   .inputs(1, 2, {InputUse::data, InputUse::parameter})
                                   .view()
                                   .cpu()
                                   .gpu());

}  // namespace
}  // namespace feedline
