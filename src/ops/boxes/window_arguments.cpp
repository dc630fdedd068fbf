#include "ops/boxes/window_arguments.h"

#include <cmath>

#include "core/fail.h"

namespace feedline {
namespace {

// The axes that the ranges of `aspect_ratio` relate.
constexpr std::array<std::array<int, 2>, 3> kAxisPairs{{{0, 1}, {0, 2}, {1, 2}}};

bool are_ranges(const std::vector<double>& bounds, double least) {
  for (size_t i = 0; i + 1 < bounds.size(); i += 2) {
    if (!(bounds[i] >= least && bounds[i] <= bounds[i + 1] && bounds[i + 1] > 0 &&
          std::isfinite(bounds[i + 1])))
      return false;
  }
  return true;
}

}  // namespace

WindowArguments::WindowArguments(Operator* owner)
    : scaling_(
          owner, "scaling", {1.0, 1.0},
          "The range of each of the window's extents, as a share of the image's; drawn uniformly."),
      aspect_ratio_(
          owner, "aspect_ratio", {1.0, 1.0},
          "The allowed range of width over height. Three dimensions may have three ranges: x/y, "
          "x/z and y/z. A range of one value is imposed, keeping the longest side. Ratios are of "
          "pixels if `input_shape` is given, and else of shares."),
      crop_shape_(owner, "crop_shape",
                  "A fixed size in pixels, in place of `scaling` and `aspect_ratio`. It needs "
                  "`input_shape`, "
                  "turns `allow_no_crop` off, and puts the first two outputs in pixels."),
      input_shape_(owner, "input_shape", "The image's extents."),
      shape_layout_(owner, "shape_layout",
                    R"(The order of `crop_shape` and `input_shape`; by default "WH" or "WHD".)") {}

void WindowArguments::check() const {
  if (scaling_->size() != 2 || !are_ranges(*scaling_, 0)) {
    fail_argument("expected `scaling` to be [low, high] with 0 <= low <= high and 0 < high, got {}",
                  to_string(Value(*scaling_)));
  }
  if ((aspect_ratio_->size() != 2 && aspect_ratio_->size() != 6) ||
      !are_ranges(*aspect_ratio_, std::numeric_limits<float>::min())) {
    fail_argument("expected `aspect_ratio` to be 1 or 3 ranges with 0 < low <= high, got {}",
                  to_string(Value(*aspect_ratio_)));
  }
  if (is_fixed() && (scaling_.given() || aspect_ratio_.given())) {
    fail_argument("expected either `crop_shape`, or `scaling` and `aspect_ratio`, got both");
  }
  if (is_fixed() && !input_shape_.given())
    fail_argument("expected `input_shape` with `crop_shape`, got none");
}

WindowArguments::Sizes WindowArguments::sizes(const SampleContext& sample, int dimensions) const {
  return {dimensions, read(input_shape_, sample, dimensions),
          read(crop_shape_, sample, dimensions)};
}

WindowArguments::Extents WindowArguments::read(const SampleArg<std::vector<int>>& shape,
                                               const SampleContext& sample, int dimensions) const {
  Extents extents{1, 1, 1};
  if (!shape.given()) return extents;
  const std::vector<int> values = shape(sample);
  const Layout layout = shape_layout_.value_or(dimensions == 2 ? "WH" : "WHD");
  for (int axis = 0; axis < dimensions; ++axis) {
    const int place = layout.find("WHD"[axis]);
    if (place < 0 || std::ssize(values) != layout.size() || values[place] < 1) {
      fail_argument(R"(expected `{}` to hold {} positive extents in the order "{}", got {})",
                    shape.name(), dimensions, layout.view(), to_string(Value(values)));
    }
    extents[axis] = values[place];
  }
  return extents;
}

bool WindowArguments::fit_aspect_ratios(Extents& pixels, int dimensions) const {
  const auto longest = [&] {
    return *std::max_element(pixels.begin(), pixels.begin() + dimensions);
  };
  const auto range = [&](int pair) {
    return &(*aspect_ratio_)[aspect_ratio_->size() == 2 ? 0 : 2 * pair];
  };
  const int pairs = dimensions == 2 ? 1 : 3;
  const double before = longest();
  for (int pair = 0; pair < pairs; ++pair) {
    const auto [a, b] = kAxisPairs[pair];
    if (range(pair)[0] == range(pair)[1]) pixels[b] = pixels[a] / range(pair)[0];
  }
  const double factor = before / longest();
  for (int axis = 0; axis < dimensions; ++axis) pixels[axis] *= factor;

  constexpr double kRoundingError = 1e-6;
  for (int pair = 0; pair < pairs; ++pair) {
    const double ratio = pixels[kAxisPairs[pair][0]] / pixels[kAxisPairs[pair][1]];
    if (!(ratio >= range(pair)[0] * (1 - kRoundingError) &&
          ratio <= range(pair)[1] * (1 + kRoundingError)))
      return false;
  }
  return true;
}

std::optional<CropWindow> WindowArguments::draw(const Sizes& sizes, RandomStream& random) const {
  Extents pixels = sizes.window;
  if (!is_fixed()) {
    for (int axis = 0; axis < sizes.dimensions; ++axis) {
      pixels[axis] =
          std::lerp(scaling_->front(), scaling_->back(), random.next_unit()) * sizes.image[axis];
    }
    if (!fit_aspect_ratios(pixels, sizes.dimensions)) return std::nullopt;
  }
  CropWindow window;
  for (int axis = 0; axis < sizes.dimensions; ++axis) {
    // A window that is larger than the image holds all of it.
    const double image = sizes.image[axis], spare = image - pixels[axis];
    const double start =
        is_fixed()
            ? std::min(spare, 0.0) +
                  static_cast<double>(random.next_below(static_cast<uint64_t>(std::abs(spare)) + 1))
            : spare * random.next_unit();
    const double unit = is_fixed() ? 1 : image;
    window.anchor[axis] = static_cast<float>(start / unit);
    window.extent[axis] = static_cast<float>(pixels[axis] / unit);
    window.shares.start[axis] = static_cast<float>(start / image);
    window.shares.end[axis] = static_cast<float>((start + pixels[axis]) / image);
  }
  return window;
}

}  // namespace feedline
