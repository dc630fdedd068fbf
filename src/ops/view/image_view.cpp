#include "ops/view/image_view.h"

#include "core/fail.h"

namespace feedline {
namespace {

int lowest_index(const ViewAxis& axis) {
  return static_cast<int>(axis.step > 0 ? axis.start : axis.start - (axis.extent - 1));
}

}  // namespace

void require_image_layout(View& view, const Layout& four_axes) {
  if (view.layout.empty()) {
    if (view.rank < 2 || view.rank > 5) {
      fail_argument("expected an image, a sequence or a volume, of 2 to 5 axes, got shape {}",
                    to_string(view.shape()));
    }
    view.layout = std::array<Layout, 4>{"HW", "HWC", four_axes, "FDHWC"}[view.rank - 2];
  } else if (view.layout.find('H') < 0 || view.layout.find('W') < 0) {
    fail_argument("expected a layout with the axes H and W, got \"{}\"", view.layout.view());
  }
}

void describe_window(const View& view, ImageEdit& edit) {
  const ViewAxis& y = *std::ranges::find(view.axes, 0, &ViewAxis::source);
  const ViewAxis& x = *std::ranges::find(view.axes, 1, &ViewAxis::source);
  edit.crop = {lowest_index(x), lowest_index(y), static_cast<int>(x.extent),
               static_cast<int>(y.extent)};
  edit.flip_x = x.step < 0;
  edit.flip_y = y.step < 0;
}

}  // namespace feedline
