#include "ops/shared/axes.h"

#include <numeric>

namespace feedline {

std::vector<int> checked_axes(std::vector<int> axes, int rank, std::string_view argument) {
  for (auto axis = axes.begin(); axis != axes.end(); ++axis) {
    if (*axis < -rank || *axis >= rank) {
      fail_argument("expected `{}` within the range of {} axes, got {}", argument, rank, *axis);
    }
    if (*axis < 0) *axis += rank;
    if (std::find(axes.begin(), axis, *axis) != axis) {
      fail_argument("expected `{}` to name each axis once, got axis {} twice", argument, *axis);
    }
  }
  return axes;
}

std::vector<int> named_axes(const Layout& names, const Layout& layout) {
  std::vector<int> axes;
  for (const char letter : names.view()) {
    if (layout.find(letter) < 0) {
      fail_argument(R"(expected a layout with the axes "{}" of `axis_names`, got "{}")",
                    names.view(), layout.view());
    }
    axes.push_back(layout.find(letter));
  }
  return checked_axes(std::move(axes), layout.size(), "axis_names");
}

std::vector<int> chosen_axes(std::vector<int> axes, const Layout& names, const TensorDesc& input) {
  if (!names.empty() && !axes.empty())
    fail_argument("expected either `axes` or `axis_names`, got both");
  if (!names.empty()) return named_axes(names, input.layout);
  if (!axes.empty()) return checked_axes(std::move(axes), input.shape.rank());
  axes.resize(input.shape.rank());
  std::iota(axes.begin(), axes.end(), 0);
  return axes;
}

}  // namespace feedline
