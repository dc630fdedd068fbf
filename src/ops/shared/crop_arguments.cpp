#include "ops/shared/crop_arguments.h"

#include <cmath>

#include "core/fail.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

std::array<float, 3> with_depth(const std::vector<float>& crop) {
  if (crop.size() == 2) return {0, crop[0], crop[1]};
  if (crop.size() == 3) return {crop[0], crop[1], crop[2]};
  fail_argument("expected `crop` to be (height, width) or (depth, height, width), got {}",
                to_string(Value(crop)));
}

}  // namespace

CropArguments::CropArguments(Operator* owner)
    : crop_(owner, "crop",
            "The window's size: (height, width), or (depth, height, width) for a volume."),
      depth_(owner, "crop_d", 0,
             "The window's depth, or its number of frames; 0 keeps the input's."),
      height_(owner, "crop_h", 0, "The window's height, in place of `crop`; 0 keeps the input's."),
      width_(owner, "crop_w", 0, "The window's width, in place of `crop`; 0 keeps the input's."),
      x_(owner, "crop_pos_x", 0.5F, "Where the window lies, from 0 (left) to 1 (right)."),
      y_(owner, "crop_pos_y", 0.5F, "Where the window lies, from 0 (top) to 1 (bottom)."),
      z_(owner, "crop_pos_z", 0.5F, "Where the window lies, from 0 (front) to 1 (back)."),
      rounding_(owner, "rounding", "round",
                "How the window's start becomes a whole number: \"round\" (halves away from zero) "
                "or \"truncate\" (towards zero).") {}

void CropArguments::check(const NodeSetup&) const {
  if (*rounding_ != "round" && *rounding_ != "truncate") {
    fail_argument(R"(expected `rounding` to be "round" or "truncate", got "{}")", *rounding_);
  }
  for (const SampleArg<float>* extent : {&depth_, &height_, &width_}) {
    if (crop_.given() && extent->given()) {
      fail_argument("expected either `crop` or `{}`, got both", extent->name());
    }
  }
  if (crop_.given() && !crop_.varies()) with_depth(crop_.constant());
  for (const SampleArg<float>* position : {&x_, &y_, &z_}) {
    if (!position->varies()) checked_share(position->constant(), position->name());
  }
}

std::array<float, 3> CropArguments::size(const SampleContext& sample) const {
  if (!crop_.given()) return {depth_(sample), height_(sample), width_(sample)};
  return crop_.varies() ? with_depth(crop_(sample)) : with_depth(crop_.constant());
}

Region CropArguments::region(const SampleContext& sample, const Shape& input,
                             const Layout& layout) const {
  const std::array<float, 3> sizes = size(sample);
  const std::array<const SampleArg<float>*, 3> positions{&z_, &y_, &x_};
  Region region = whole_region(input);
  for (int i = 0; i < 3; ++i) {
    const int64_t extent = to_coordinate(sizes[i], "a crop size");
    if (extent <= 0) continue;
    int axis = layout.find("DHW"[i]);
    if (i == 0 && axis < 0) {
      // Frames stand in for depth, and an image has neither.
      axis = layout.find('F');
      if (axis < 0) continue;
    }
    if (axis < 0) {
      fail_argument("expected a layout with the axis {} to crop, got \"{}\"", "DHW"[i],
                    layout.view());
    }
    const double position = checked_share((*positions[i])(sample), positions[i]->name());
    const double start = position * static_cast<double>(input[axis] - extent);
    region.anchor[axis] = static_cast<int64_t>(*rounding_ == "round" ? std::round(start) : start);
    region.extent[axis] = extent;
  }
  return region;
}

}  // namespace feedline
