#include "ops/shared/spatial_shape.h"

#include "core/fail.h"

namespace feedline {
namespace {

Layout usual_layout(const Shape& shape) {
  constexpr const char* kByRank[] = {"HW", "HWC", "FHWC", "FDHWC"};
  if (shape.rank() < 2 || shape.rank() > 5) {
    fail_argument("expected an image, a volume or a sequence of them (2 to 5 axes), got shape {}",
                  to_string(shape));
  }
  return kByRank[shape.rank() - 2];
}

}  // namespace

SpatialShape SpatialShape::of(const TensorDesc& sample) {
  const Layout layout = sample.layout.empty() ? usual_layout(sample.shape) : sample.layout;
  const std::string_view letters = layout.view();
  const size_t first = std::min(letters.find_first_not_of("FC"), letters.size());
  std::string_view spatial = letters.substr(first);
  if (spatial.ends_with('C')) spatial.remove_suffix(1);
  if ((spatial != "HW" && spatial != "DHW") || std::ranges::count(letters, 'F') > 1 ||
      std::ranges::count(letters, 'C') > 1) {
    fail_argument(
        "expected a layout with HW or DHW, with at most one F before and one C on either side "
        "(such as HWC, CHW, "
        "FHWC or DHWC), got \"{}\"",
        letters);
  }
  SpatialShape result = of_axes(sample, static_cast<int>(first), static_cast<int>(spatial.size()));
  result.layout = layout;
  return result;
}

SpatialShape SpatialShape::of_axes(const TensorDesc& sample, int first_axis, int rank) {
  SpatialShape result{sample.layout, first_axis, rank};
  for (int axis = 0; axis < sample.shape.rank(); ++axis) {
    if (axis < first_axis) {
      result.outer *= sample.shape[axis];
    } else if (axis < first_axis + rank) {
      result.extents[axis - first_axis] = resizable_extent(sample.shape, axis);
    } else {
      result.channels *= sample.shape[axis];
    }
  }
  return result;
}

int resizable_extent(const Shape& shape, int axis) {
  if (shape[axis] > kMaxResizeExtent) {
    fail_argument("expected extents of at most {}, got shape {}", kMaxResizeExtent,
                  to_string(shape));
  }
  return static_cast<int>(shape[axis]);
}

}  // namespace feedline
