#include "ops/shared/axes.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

class Transpose : public ViewOperator {
  void describe(const SampleContext&, View& view) const override {
    const std::vector<int> order = permutation(view.rank);
    const std::array<ViewAxis, kMaxRank> before = view.axes;
    std::string letters;
    for (int axis = 0; axis < view.rank; ++axis) {
      view.axes[axis] = before[order[axis]];
      if (!view.layout.empty()) letters += view.layout[order[axis]];
    }
    if (*transpose_layout_) view.layout = letters;
    if (output_layout_->empty()) return;
    if (output_layout_->size() != view.rank) {
      fail_argument(R"(expected `output_layout` to have a letter for each of {} axes, got "{}")",
                    view.rank, output_layout_->view());
    }
    view.layout = *output_layout_;
  }

  std::vector<int> permutation(int rank) const {
    std::vector<int> order = *perm_;
    for (int axis = rank - 1; !perm_.given() && axis >= 0; --axis) order.push_back(axis);
    if (std::ssize(order) != rank) {
      fail_argument("expected `perm` to list each of {} axes, got {}", rank,
                    to_string(Value(order)));
    }
    return checked_axes(std::move(order), rank, perm_.name());
  }

  Arg<std::vector<int>> perm_{
      this, "perm", "The input axis that each output axis is. By default the order is reversed."};
  Arg<bool> transpose_layout_{this, "transpose_layout", true,
                              "Whether the layout's letters move with their axes."};
  Arg<Layout> output_layout_{this, "output_layout", "", "If not empty, the output's layout."};
};

FEEDLINE_OPERATOR(
    Transpose,
    Schema("transpose", "Reorders axes: `perm=[2, 0, 1]` turns HWC into CHW.").cpu().gpu());

}  // namespace
}  // namespace feedline
