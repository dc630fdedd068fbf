#include "core/fail.h"
#include "feedline/operator.h"
#include "ops/shared/axes.h"

namespace feedline {
namespace {

class ExpandDims : public Operator {
  void plan(const SampleContext& sample) const override {
    const TensorDesc& input = sample.input();
    const std::vector<int> requested = axes_(sample);
    const int rank = input.shape.rank() + static_cast<int>(requested.size());
    const std::vector<int> added = checked_axes(requested, rank);
    const bool named = !names_->empty();
    if (named && names_->size() != std::ssize(added)) {
      fail_argument(
          "expected `new_axis_names` to have a letter for each of {} new axes, got \"{}\"",
          added.size(), names_->view());
    }
    if (named && input.layout.size() != input.shape.rank()) {
      fail_argument("expected an input with a layout to add `new_axis_names` to, got none");
    }

    Shape shape;
    std::string letters;
    for (int axis = 0, source = 0; axis < rank; ++axis) {
      const auto place = static_cast<int>(std::ranges::find(added, axis) - added.begin());
      const bool is_new = place < std::ssize(added);
      shape.push_back(is_new ? 1 : input.shape[source]);
      if (named) letters += is_new ? (*names_)[place] : input.layout[source];
      if (!is_new) ++source;
    }
    sample.plan_output({input.dtype, shape, added.empty() ? input.layout : Layout(letters)});
  }

  SampleArg<std::vector<int>> axes_{
      this, "axes", required,
      "Where the new axes stand in the output; negative ones count from its last axis."};
  Arg<Layout> names_{
      this, "new_axis_names", "",
      "A letter for each new axis, in the order of `axes`. Without them the output has no layout."};
};

FEEDLINE_OPERATOR(
    ExpandDims,
    Schema("expand_dims", "Inserts axes of extent 1, with no copy.").view().cpu().gpu());

}  // namespace
}  // namespace feedline
