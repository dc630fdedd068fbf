#include "ops/recipes/mix_operator.h"

#include "core/fail.h"
#include "ops/warp/planes.h"

namespace feedline {
namespace {

int64_t row_elements(const Planes& planes) {
  return int64_t{planes.size().width} * planes.interleaved_channels();
}

std::byte* pixel_address(const Tensor& tensor, const Planes& planes, int64_t plane, int x, int y) {
  const int64_t element = (plane * planes.size().height + y) * row_elements(planes) +
                          int64_t{x} * planes.interleaved_channels();
  return tensor.data + element * size_of(tensor.dtype);
}

template <class Complete>
void add_patches(const Tensor& output, const Window& window, std::vector<mix::Patch>& patches,
                 const Complete& complete) {
  if (window.width <= 0 || window.height <= 0 || output.bytes() == 0) return;
  const Planes planes(output);
  for (int64_t plane = 0; plane < planes.count(); ++plane) {
    patches.push_back({.to = pixel_address(output, planes, plane, window.x, window.y),
                       .rows = window.height,
                       .columns = int64_t{window.width} * planes.interleaved_channels(),
                       .stride = row_elements(planes),
                       .type = output.dtype});
    complete(patches.back(), planes, plane);
  }
}

}  // namespace

void MixOperator::run(const SampleContext& sample) const {
  mix::Work work;
  add_work(sample, work);
  mix::run(work);
}

void MixOperator::launch(const BatchContext& batch) const {
  mix::Work work;
  batch.for_each([&](const SampleContext& sample) { add_work(sample, work); });
  mix::run(work, batch.gpu());
}

void check_mixed_type(const TensorDesc& sample) {
  if (!mix::supports(sample.dtype)) {
    fail_argument("expected uint8, float16, bfloat16 or float32, got {}", to_string(sample.dtype));
  }
}

void check_colour(const Arg<std::vector<float>>& colour, const TensorDesc& sample) {
  const int64_t count = std::ssize(*colour), channels = Planes(sample).channels();
  if (count != 1 && (count != channels || count > mix::Patch::kMostColours || count == 0)) {
    fail_argument(
        "expected `{}` to have one value, or one for each of at most {} channels, got {} for {}",
        colour.name(), mix::Patch::kMostColours, count, channels);
  }
}

void add_copied(const Tensor& output, const Window& window, const Tensor& source, int x, int y,
                std::vector<mix::Patch>& patches) {
  const Planes from(source);
  add_patches(output, window, patches, [&](mix::Patch& patch, const Planes&, int64_t plane) {
    patch.from = pixel_address(source, from, plane, x, y);
    patch.from_stride = row_elements(from);
  });
}

void add_coloured(const Tensor& output, const Window& window, const std::vector<float>& colour,
                  std::vector<mix::Patch>& patches) {
  add_patches(output, window, patches, [&](mix::Patch& patch, const Planes& planes, int64_t plane) {
    patch.paint = mix::Patch::colour;
    patch.colour_count = colour.size() == 1 ? 1 : planes.interleaved_channels();
    const int64_t first = colour.size() == 1 ? 0 : planes.first_channel_of(plane);
    std::copy_n(colour.begin() + first, patch.colour_count, patch.colours);
  });
}

void add_noise(const Tensor& output, const Window& window, const RandomStream& random,
               std::vector<mix::Patch>& patches) {
  constexpr int64_t kDrawsOfTheOperator = int64_t{1} << 32;
  add_patches(output, window, patches, [&](mix::Patch& patch, const Planes&, int64_t plane) {
    patch.paint = mix::Patch::noise;
    patch.random = random;
    patch.first_draw = kDrawsOfTheOperator + plane * patch.rows * patch.columns;
  });
}

void check_bounds(const Arg<std::vector<double>>& range, double least, double most) {
  if (range->size() != 2 ||
      !(least <= range->front() && range->front() <= range->back() && range->back() <= most)) {
    fail_argument("expected `{}` to be [low, high] with {} <= low <= high <= {}, got {}",
                  range.name(), least, most, to_string(Value(*range)));
  }
}

}  // namespace feedline
