#include "ops/warp/planes.h"

#include <cmath>

#include "core/fail.h"

namespace feedline {
namespace {

warp::Extents innermost_first(const PerAxis<int>& extents, int rank) {
  return {extents[rank - 1], extents[rank - 2], rank == 3 ? extents[0] : 1};
}

}  // namespace

Planes::Planes(const TensorDesc& sample)
    : shape_(sample.shape),
      spatial_(SpatialShape::of(sample)),
      size_(innermost_first(spatial_.extents, spatial_.rank)) {
  if (spatial_.channels > kMaxResizeExtent) {
    fail_argument("expected at most {} channels, got shape {}", kMaxResizeExtent,
                  to_string(shape_));
  }
  constexpr int64_t kMostPlanes = 1 << 20;  // Each gets a job, even if the input has no pixels.
  if (count() > kMostPlanes) {
    fail_argument("expected at most {} frames or planes, got shape {}", kMostPlanes,
                  to_string(shape_));
  }
}

int64_t Planes::outer_extent(char letter) const {
  const int axis = spatial_.layout.find(letter);
  return axis >= 0 && axis < spatial_.first_axis ? shape_[axis] : 1;
}

int64_t Planes::outer_index(char letter, int64_t plane) const {
  for (int axis = spatial_.first_axis - 1; axis >= 0; --axis) {
    if (spatial_.layout[axis] == letter) return plane % shape_[axis];
    plane /= shape_[axis];
  }
  return 0;
}

TensorDesc Planes::resized(const warp::Extents& size, DType type) const {
  TensorDesc result{type, shape_, spatial_.layout};
  const int last = spatial_.first_axis + spatial_.rank - 1;
  result.shape[last] = size.width;
  result.shape[last - 1] = size.height;
  if (is_volume()) result.shape[last - 2] = size.depth;
  return result;
}

warp::Extents Planes::read_size(const std::vector<float>& size) const {
  if (std::ssize(size) != spatial_.rank) {
    fail_argument("expected `size` to have {} values for layout \"{}\", got {}", spatial_.rank,
                  spatial_.layout.view(), size.size());
  }
  PerAxis<int> extents{};
  for (int axis = 0; axis < spatial_.rank; ++axis) {
    if (!(size[axis] > 0 && size[axis] <= kMaxResizeExtent)) {
      fail_argument("expected `size` above 0 and at most {}, got {}", kMaxResizeExtent, size[axis]);
    }
    extents[axis] = std::max(static_cast<int>(std::lround(size[axis])), 1);
  }
  return innermost_first(extents, spatial_.rank);
}

void Planes::require_images() const {
  if (is_volume()) {
    fail_argument("expected images or sequences of images, got layout \"{}\"", layout().view());
  }
}

void Planes::check_has_source(const warp::Extents& output, bool has_fill) const {
  const auto is_empty = [](warp::Extents e) { return std::min({e.width, e.height, e.depth}) == 0; };
  if (!has_fill && is_empty(size_) && !is_empty(output)) {
    fail_data("expected an input with pixels, or a `fill_value`, got shape {}", to_string(shape_));
  }
}

bool is_linear_warp(const Arg<InterpType>& interp) {
  if (*interp != InterpType::linear && *interp != InterpType::nearest) {
    constexpr const char* kOthers[] = {"CUBIC", "LANCZOS3", "TRIANGULAR", "GAUSSIAN"};
    fail_argument("expected `{}` to be INTERP_NN or INTERP_LINEAR, got INTERP_{}", interp.name(),
                  kOthers[static_cast<int>(*interp) - static_cast<int>(InterpType::cubic)]);
  }
  return *interp == InterpType::linear;
}

}  // namespace feedline
