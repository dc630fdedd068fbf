#include <cmath>
#include <limits>

#include "core/convert.h"
#include "core/dispatch.h"
#include "core/fail.h"
#include "feedline/operator.h"
#include "kernels/copy/unit.h"
#include "ops/shared/vector_output.h"

namespace feedline {
namespace {

constexpr const char* kMaskPixelDoc = R"(Draws the coordinates of one element of a mask, as int64.

With `foreground`, it draws among the elements that equal `value`, or else exceed `threshold`. If
there are none, it draws among all.)";

/// The foreground's values, with both ends included.
struct ValueRange {
  double low, high;
};

template <class T>
using Compared = std::conditional_t<kIsShortFloat<T>, float,
                                    std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>>;

// The same range in the elements' own type, in which the loop can be vectorized.
template <class T>
std::optional<std::pair<T, T>> narrowed(ValueRange range) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    range.low = std::ceil(range.low);
    if (!(range.low <= static_cast<double>(Limits::max()) &&
          range.high >= static_cast<double>(Limits::min())))
      return std::nullopt;
    return std::pair{convert<T>(range.low), convert<T>(range.high)};
  } else {
    const auto low = static_cast<T>(range.low);
    return std::pair{low < range.low ? std::nextafter(low, Limits::infinity()) : low,
                     static_cast<T>(range.high)};
  }
}

template <class T>
int count_in_range(const std::byte* elements, int count, ValueRange range) {
  const auto ends = narrowed<Compared<T>>(range);
  if (!ends) return 0;
  const auto [low, high] = *ends;
  uint16_t found = 0;
  for (int i = 0; i < count; ++i) {
    const auto value = convert<Compared<T>>(copy::load<T>(elements + i * sizeof(T)));
    found += (value >= low) & (value <= high);
  }
  return found;
}

// Counts block by block, and then bisects the block that holds the element drawn.
std::optional<int64_t> draw_in_range(const Tensor& mask, ValueRange range, RandomStream& random) {
  constexpr int64_t kBlock = 4096;
  const auto counter =
      dispatch(mask.dtype, []<class T>(std::type_identity<T>) { return &count_in_range<T>; });
  const int64_t volume = mask.shape.volume();
  const auto count = [&](int64_t first, int64_t length) {
    return first < volume ? counter(mask.data + first * size_of(mask.dtype),
                                    static_cast<int>(std::min(length, volume - first)), range)
                          : 0;
  };
  std::vector<int64_t> before{0};
  for (int64_t first = 0; first < volume; first += kBlock)
    before.push_back(before.back() + count(first, kBlock));
  if (before.back() == 0) return std::nullopt;

  auto rank = static_cast<int64_t>(random.next_below(before.back()));
  const auto block = std::ranges::upper_bound(before, rank) - 1;
  int64_t first = (block - before.begin()) * kBlock;
  rank -= *block;
  for (int64_t half = kBlock / 2; half > 0; half /= 2) {
    const int in_half = count(first, half);
    if (rank < in_half) continue;
    rank -= in_half;
    first += half;
  }
  return first;
}

class RandomMaskPixel : public Operator {
  void configure(const NodeSetup&) override {
    if (value_.given() && threshold_.given())
      fail_argument("expected either `value` or `threshold`, got both");
  }

  void run(const SampleContext& sample) const override {
    const Tensor& mask = sample.input();
    if (mask.bytes() == 0)
      fail_data("expected a mask with elements, got shape {}", to_string(mask.shape));
    RandomStream random = sample.random();
    std::optional<int64_t> drawn;
    if (foreground_(sample) != 0) drawn = draw_in_range(mask, foreground_range(sample), random);
    int64_t index = drawn ? *drawn : static_cast<int64_t>(random.next_below(mask.shape.volume()));
    Shape place = mask.shape;
    for (int axis = place.rank() - 1; axis >= 0; index /= mask.shape[axis--])
      place[axis] = index % mask.shape[axis];
    output_vector<int64_t>(sample, {place.begin(), place.end()});
  }

  ValueRange foreground_range(const SampleContext& sample) const {
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (!value_.given()) return {std::nextafter(double{threshold_(sample)}, kInfinity), kInfinity};
    const double value = value_(sample);
    return {value, value};
  }

  SampleArg<int> foreground_{this, "foreground", 0,
                             "If not 0, draws among the foreground's elements only."};
  SampleArg<float> threshold_{this, "threshold", 0, "The foreground is what exceeds this."};
  SampleArg<int> value_{this, "value", "If given, the foreground is what equals this."};
};

FEEDLINE_OPERATOR(
    RandomMaskPixel,
    Schema("segmentation.random_mask_pixel", kMaskPixelDoc).cpu().computed().random());

}  // namespace
}  // namespace feedline
