#include "ops/shared/slice_arguments.h"
#include "ops/view/bounds_arguments.h"

namespace feedline {
namespace {

constexpr const char* kSliceDoc = R"(Cuts a box out of an array, along chosen axes.

Give the box as a start (`start` or `rel_start`) with an end or a size (`end`, `rel_end`, `shape` or
`rel_shape`); what is left out reaches to the input's edge. Or give its start and its size as the
second and third inputs. Both ends are rounded to the nearest index. Coordinates are in the order
width, height, unless `axes` or `axis_names` says otherwise.)";

class Slice : public ViewOperator {
  void configure(const NodeSetup& setup) override {
    window_.check(setup);
    bounds_.configure();
  }

  void describe(const SampleContext& sample, View& view) const override {
    view.dtype = dtype_.value_or(view.dtype);
    view.truncates = true;
    bounds_.select(window_.region(sample, view.shape(), view.layout), view);
  }

  SliceArguments window_{this};
  BoundsArguments bounds_{this};
  Arg<DType> dtype_{
      this, "dtype",
      "The output's type; by default the input's. An integer type drops fractions, and saturates."};
};

FEEDLINE_OPERATOR(
    Slice,
    Schema("slice", kSliceDoc).inputs(1, 3, {InputUse::data, InputUse::parameter}).cpu().gpu());

}  // namespace
}  // namespace feedline
