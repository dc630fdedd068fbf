#include "ops/resize/spatial_shape.h"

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
  SpatialShape result{sample.layout.empty() ? usual_layout(sample.shape) : sample.layout};
  const std::string_view letters = result.layout.view();
  const size_t first = std::min(letters.find_first_not_of("FC"), letters.size());
  std::string_view spatial = letters.substr(first);
  if (spatial.ends_with('C')) {
    spatial.remove_suffix(1);
    result.channels = sample.shape[result.layout.size() - 1];
  }
  if (spatial != "HW" && spatial != "DHW") {
    fail_argument(
        "expected a layout with HW or DHW, after any F or C and before any C (such as HWC, CHW, "
        "FHWC or DHWC), got \"{}\"",
        letters);
  }
  result.first_axis = static_cast<int>(first);
  result.rank = static_cast<int>(spatial.size());
  for (int axis = 0; axis < result.first_axis; ++axis) result.outer *= sample.shape[axis];
  for (int axis = 0; axis < result.rank; ++axis) {
    const int64_t extent = sample.shape[result.first_axis + axis];
    if (extent > kMaxResizeExtent) {
      fail_argument("expected extents of at most {}, got shape {}", kMaxResizeExtent,
                    to_string(sample.shape));
    }
    result.extents[axis] = static_cast<int>(extent);
  }
  return result;
}

}  // namespace feedline
