#include "ops/color/frame_shape.h"

#include <limits>

#include "core/fail.h"

namespace feedline {
namespace {

bool has_channels_outside_frames(const FrameShape& shape) {
  return shape.layout.view().starts_with("CF");
}

}  // namespace

FrameShape FrameShape::of(const TensorDesc& sample) {
  FrameShape result{sample.layout};
  const std::string_view letters = sample.layout.view();
  const std::string_view leading = letters.substr(0, letters.find_first_not_of("FC"));
  const bool ends_with_channels = leading.size() < letters.size() && letters.ends_with('C');
  result.first_axis = static_cast<int>(leading.size());
  result.rank = sample.shape.rank() - result.first_axis - (ends_with_channels ? 1 : 0);
  if (result.rank < 1 || result.rank > 3 || std::ranges::count(letters, 'C') > 1 ||
      std::ranges::count(letters, 'F') > 1 ||
      letters.substr(leading.size(), result.rank).find_first_of("FC") != std::string_view::npos) {
    fail_argument(
        "expected one to three spatial axes, after any F and with any C first or last (such as "
        "HWC, CHW, FHWC or DHWC), got shape {} and layout \"{}\"",
        to_string(sample.shape), letters);
  }
  if (const int axis = sample.layout.find('F'); axis >= 0) result.frames = sample.shape[axis];
  if (const int axis = sample.layout.find('C'); axis >= 0) result.channels = sample.shape[axis];
  result.has_planar_channels = leading.find('C') != std::string_view::npos;

  int* const extents[] = {&result.depth, &result.height, &result.width};
  double size = std::max(static_cast<double>(result.channels), 1.0);
  for (int axis = 0; axis < result.rank; ++axis) {
    const int64_t extent = sample.shape[result.first_axis + axis];
    size *= std::max(static_cast<double>(extent), 1.0);
    *extents[3 - result.rank + axis] = static_cast<int>(extent);
  }
  if (size > std::numeric_limits<int>::max()) {
    fail_argument("expected frames of fewer than 2^31 elements, got shape {}",
                  to_string(sample.shape));
  }
  return result;
}

FrameShape FrameShape::of_images(const TensorDesc& sample) {
  if (!sample.layout.empty()) return of(sample);
  constexpr const char* kByRank[] = {"HW", "HWC", "FHWC", "FDHWC"};
  if (sample.shape.rank() < 2 || sample.shape.rank() > 5) {
    fail_argument("expected an image, a sequence or a volume, of 2 to 5 axes, got shape {}",
                  to_string(sample.shape));
  }
  return of({sample.dtype, sample.shape, kByRank[sample.shape.rank() - 2]});
}

int64_t SampleFrame::plane(int number) const {
  return has_channels_outside_frames(shape) ? number * shape.frames + index
                                            : index * shape.planes_in_frame() + number;
}

pixel::Run SampleFrame::pixels() const {
  const Tensor& input = sample.input();
  const Tensor& output = sample.output();
  const int64_t count = shape.pixels();
  const int64_t out_channels = output.shape.volume() / (shape.frames * count);
  const bool is_outside = has_channels_outside_frames(shape);
  const auto start = [&](const Tensor& tensor, int64_t channels) {
    return tensor.data + index * count * (is_outside ? 1 : channels) * size_of(tensor.dtype);
  };
  const auto strides = [&](int64_t channels) {
    return shape.has_planar_channels ? pixel::Strides{1, count * (is_outside ? shape.frames : 1)}
                                     : pixel::Strides{channels, 1};
  };
  return {start(input, shape.channels),
          start(output, out_channels),
          count,
          strides(shape.channels),
          strides(out_channels),
          input.dtype,
          output.dtype};
}

void require_uint8(const TensorDesc& input) {
  if (input.dtype != DType::uint8) fail_argument("expected uint8, got {}", to_string(input.dtype));
}

void require_gray_or_rgb(const TensorDesc& input, const FrameShape& shape) {
  require_uint8(input);
  if (shape.channels != 1 && shape.channels != 3) {
    fail_argument("expected 1 or 3 channels, got {} (shape {}, layout \"{}\")", shape.channels,
                  to_string(input.shape), shape.layout.view());
  }
}

void require_channels(const TensorDesc& input, const FrameShape& shape, int channels) {
  if (shape.channels != channels) {
    fail_argument("expected {} channel{}, got {} (shape {}, layout \"{}\")", channels,
                  channels == 1 ? "" : "s", shape.channels, to_string(input.shape),
                  shape.layout.view());
  }
}

}  // namespace feedline
