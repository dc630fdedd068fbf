#include "core/fail.h"
#include "ops/shape/reshape_arguments.h"

namespace feedline {
namespace {

constexpr const char* kReshapeDoc = R"(Gives the same elements a new shape or layout, with no copy.

The shape may also come as a second input.)";

class Reshape : public Operator {
  void configure(const NodeSetup& setup) override {
    target_.check(setup);
    if (!target_.given(setup)) fail_argument("expected a new shape or layout, got neither");
  }

  void plan(const SampleContext& sample) const override {
    sample.plan_output(target_.apply(sample, sample.input().dtype));
  }

  ReshapeArguments target_{this};
};

FEEDLINE_OPERATOR(Reshape, Schema("reshape", kReshapeDoc)
                               .inputs(1, 2, {InputUse::data, InputUse::parameter})
                               .view()
                               .cpu()
                               .gpu());

}  // namespace
}  // namespace feedline
