#include "ops/shared/axes.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

constexpr const char* kPadDoc = R"(Pads the ends of axes, by default to the batch's largest extents.

On each chosen axis the output has the extent in `shape`, or the input's if that is larger, rounded
up to a multiple of `align`. All axes are chosen by default.)";

class Pad : public ViewOperator {
  void survey(const BatchContext& batch) const override {
    auto& largest = batch.state<Extents>();
    largest = {};
    for (const SampleContext& sample : batch.samples()) {
      const Shape& shape = sample.input().shape;
      for (int axis = 0; axis < shape.rank(); ++axis)
        largest[axis] = std::max(largest[axis], shape[axis]);
    }
  }

  void describe(const SampleContext& sample, View& view) const override {
    const std::vector<int> axes = chosen_axes(axes_(sample), *axis_names_, sample.input());
    const auto read = [&](const SampleArg<std::vector<int>>& argument, int fallback) {
      std::vector<int> values = argument(sample);
      if (values.empty()) values.push_back(fallback);
      return one_for_each_axis(std::move(values), axes.size(), argument.name());
    };
    const std::vector<int> shape = read(shape_, -1), align = read(align_, 1);
    for (size_t i = 0; i < axes.size(); ++i) {
      if (align[i] < 1) fail_argument("expected `align` of 1 or more, got {}", align[i]);
      int64_t& extent = view.axes[axes[i]].extent;
      extent = std::max<int64_t>(extent,
                                 shape[i] > 0 ? shape[i] : sample.batch_state<Extents>()[axes[i]]);
      extent = (extent + align[i] - 1) / align[i] * align[i];
    }
    const double fill = fill_value_(sample);
    view.set_fill({&fill, 1});
  }

  using Extents = std::array<int64_t, kMaxRank>;

  SampleArg<std::vector<int>> axes_{this, "axes",
                                    "The axes to pad; negative ones count from the last."};
  Arg<Layout> axis_names_{this, "axis_names", "The same axes as letters of the layout."};
  SampleArg<std::vector<int>> shape_{
      this, "shape",
      "The least extent: one for all chosen axes, or one for each. -1 stands for the batch's "
      "largest, and 1 leaves only the alignment."};
  SampleArg<std::vector<int>> align_{
      this, "align", "What extents become multiples of: one number, or one for each chosen axis."};
  SampleArg<double> fill_value_{this, "fill_value", 0,
                                "The padding's value. An integer type drops the fraction.",
                                Nan::allowed};
};

FEEDLINE_OPERATOR(Pad, Schema("pad", kPadDoc).cpu().gpu().sees_batch());

}  // namespace
}  // namespace feedline
