#include "ops/resize/size_arguments.h"

#include <cmath>

#include "core/fail.h"

namespace feedline {
namespace {

float checked(float value, std::string_view name) {
  constexpr float kLargest = 1e9F;
  if (!(std::abs(value) <= kLargest)) {
    fail_argument("expected `{}` between {:g} and {:g}, got {}", name, -kLargest, kLargest, value);
  }
  return value;
}

/// One number stands for all axes.
std::array<float, kMaxRank> spread(const std::vector<float>& values, int rank,
                                   std::string_view name) {
  if (values.size() != 1 && std::ssize(values) != rank) {
    fail_argument("expected `{}` to have 1 value or {}, one for each resized axis, got {}", name,
                  rank, values.size());
  }
  std::array<float, kMaxRank> result{};
  for (int axis = 0; axis < rank; ++axis) result[axis] = values[values.size() == 1 ? 0 : axis];
  return result;
}

ResizeMode parse_mode(std::string_view name) {
  if (name == "default") return ResizeMode::standard;
  if (name == "stretch") return ResizeMode::stretch;
  if (name == "not_larger") return ResizeMode::not_larger;
  if (name == "not_smaller") return ResizeMode::not_smaller;
  fail_argument(
      R"(expected `mode` to be "default", "stretch", "not_larger" or "not_smaller", got "{}")",
      name);
}

}  // namespace

std::array<float, kMaxRank> read_per_axis(const SampleArg<std::vector<float>>& argument,
                                          const SampleContext& sample, int count) {
  const auto values = argument.varies() ? spread(argument(sample), count, argument.name())
                                        : spread(argument.constant(), count, argument.name());
  for (int axis = 0; axis < count; ++axis) checked(values[axis], argument.name());
  return values;
}

FitArguments::FitArguments(Operator* owner)
    : mode_name_(owner, "mode", "default",
                 "How the size is met. \"default\" scales the axes without a size by the geometric "
                 "mean of the others' scales, and \"stretch\" leaves them as they are. "
                 "\"not_larger\" fits inside the size and \"not_smaller\" covers it; both keep the "
                 "aspect ratio."),
      max_size_(owner, "max_size",
                "A limit for the output's extents: one number, or one for each axis. It wins over "
                "the size, and modes that keep the aspect ratio still keep it."),
      subpixel_scale_(owner, "subpixel_scale", true,
                      "What happens when a fractional size is rounded. True keeps the exact scale "
                      "and moves the edges of the region; False keeps the region, as Pillow does."),
      start_(
          owner, "roi_start",
          "With `roi_end`, the part of the input to resize, in the order of the sizes. The filter "
          "sees the pixels around it, and the edge repeats beyond the input."),
      end_(owner, "roi_end",
           "Where that part ends. An axis is flipped if it ends before it starts."),
      relative_(owner, "roi_relative", false,
                "Whether `roi_start` and `roi_end` are shares of the input's extents instead of "
                "pixels.") {}

void FitArguments::configure() {
  mode_ = parse_mode(*mode_name_);
  if (start_.given() != end_.given()) {
    fail_argument("expected both `roi_start` and `roi_end` or neither, got only `{}`",
                  start_.given() ? start_.name() : end_.name());
  }
}

void FitArguments::imply_mode(ResizeMode mode, std::string_view argument) {
  if (mode_name_.given()) {
    fail_argument("expected no `mode` with `{}`, which implies one, got \"{}\"", argument,
                  *mode_name_);
  }
  mode_ = mode;
}

void FitArguments::settle(const SampleContext& sample, std::span<AxisRequest> requests) const {
  const auto count = static_cast<int>(requests.size());
  for (AxisRequest& request : requests) request.end = static_cast<float>(request.input_extent);
  if (start_.given()) {
    const auto starts = read_per_axis(start_, sample, count),
               ends = read_per_axis(end_, sample, count);
    for (int axis = 0; axis < count; ++axis) {
      const float unit = *relative_ ? requests[axis].end : 1;
      requests[axis].start = starts[axis] * unit;
      requests[axis].end = ends[axis] * unit;
    }
  }
  if (max_size_.given()) {
    const auto limits = spread(*max_size_, count, max_size_.name());
    for (int axis = 0; axis < count; ++axis) requests[axis].max_size = limits[axis];
  }
  settle_sizes(mode_, requests);
}

SizeArguments::SizeArguments(Operator* owner)
    : size_(owner, "size",
            "The output's (height, width) or (depth, height, width), or one number for all. "
            "`mode` decides an extent of 0, and a negative extent flips its axis."),
      x_(owner, "resize_x", 0, "The output's width, as in `size`."),
      y_(owner, "resize_y", 0, "The output's height, as in `size`."),
      z_(owner, "resize_z", 0, "A volume's output depth, as in `size`."),
      shorter_(owner, "resize_shorter", 0,
               "The output's shortest extent. The aspect ratio is kept."),
      longer_(owner, "resize_longer", 0, "The output's longest extent. The aspect ratio is kept."),
      fit_(owner) {}

void SizeArguments::configure() {
  fit_.configure();
  const bool by_axis = x_.given() || y_.given() || z_.given();
  const int ways = int{size_.given()} + int{by_axis} + int{shorter_.given()} + int{longer_.given()};
  if (ways != 1) {
    fail_argument(
        "expected exactly one of `size`, `resize_shorter`, `resize_longer` and the group "
        "`resize_x`, `resize_y`, `resize_z`, got {}",
        ways);
  }
  if (shorter_.given()) fit_.imply_mode(ResizeMode::not_smaller, shorter_.name());
  if (longer_.given()) fit_.imply_mode(ResizeMode::not_larger, longer_.name());
}

std::array<float, kMaxRank> SizeArguments::requested_sizes(const SampleContext& sample,
                                                           int rank) const {
  if (size_.given()) return read_per_axis(size_, sample, rank);
  const auto read = [&](const SampleArg<float>& size) {
    return checked(size(sample), size.name());
  };
  if (shorter_.given() || longer_.given()) {
    const float size = read(shorter_.given() ? shorter_ : longer_);
    return {size, size, size};
  }
  if (rank == 2) return {read(y_), read(x_)};
  return {read(z_), read(y_), read(x_)};
}

PerAxis<ResampleAxis> SizeArguments::axes(const SampleContext& sample,
                                          const SpatialShape& shape) const {
  const auto sizes = requested_sizes(sample, shape.rank);
  PerAxis<AxisRequest> requests;
  for (int axis = 0; axis < shape.rank; ++axis) {
    requests[axis] = {.input_extent = shape.extents[axis], .size = sizes[axis]};
  }
  fit_.settle(sample, std::span(requests).first(shape.rank));

  PerAxis<ResampleAxis> result;
  for (int axis = 0; axis < shape.rank; ++axis) {
    result[axis] = to_resample_axis(requests[axis], fit_.keeps_scale());
  }
  return result;
}

}  // namespace feedline
