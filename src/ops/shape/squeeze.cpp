#include "core/fail.h"
#include "feedline/operator.h"
#include "ops/shared/axes.h"

namespace feedline {
namespace {

constexpr const char* kSqueezeDoc = R"(Removes axes of extent 1, with no copy.

An empty sample may lose any axis, as long as it stays empty.)";

class Squeeze : public Operator {
  void configure(const NodeSetup&) override {
    if (axes_.given() == axis_names_.given()) {
      fail_argument("expected either `axes` or `axis_names`, got {}",
                    axes_.given() ? "both" : "neither");
    }
  }

  void plan(const SampleContext& sample) const override {
    const TensorDesc& input = sample.input();
    const std::vector<int> removed = axes_.given() ? checked_axes(axes_(sample), input.shape.rank())
                                                   : named_axes(*axis_names_, input.layout);
    Shape shape;
    std::string letters;
    for (int axis = 0; axis < input.shape.rank(); ++axis) {
      if (std::ranges::count(removed, axis) > 0) continue;
      shape.push_back(input.shape[axis]);
      if (!input.layout.empty()) letters += input.layout[axis];
    }
    if (shape.volume() != input.shape.volume()) {
      fail_data("expected an extent of 1 on the axes {}, got shape {}", to_string(Value(removed)),
                to_string(input.shape));
    }
    sample.plan_output({input.dtype, shape, letters});
  }

  SampleArg<std::vector<int>> axes_{this, "axes",
                                    "The axes to remove; negative ones count from the last."};
  Arg<Layout> axis_names_{this, "axis_names", "The same axes as letters of the layout."};
};

FEEDLINE_OPERATOR(Squeeze, Schema("squeeze", kSqueezeDoc).view().cpu().gpu());

}  // namespace
}  // namespace feedline
