#include "core/fail.h"
#include "feedline/operator.h"
#include "ops/shared/vector_output.h"

namespace feedline {
namespace {

constexpr const char* kRoiCropDoc =
    R"(Draws the start of a window that shows as much of a region as it can.

On each axis the window holds all of the region, or lies inside it. Given an input or `in_shape`, it
also lies inside that shape. The output is int64.)";

class RoiRandomCrop : public Operator {
  void configure(const NodeSetup& setup) override {
    if (end_.given() == extent_.given()) {
      fail_argument("expected either `roi_end` or `roi_shape`, got {}",
                    end_.given() ? "both" : "neither");
    }
    if (setup.input_count > 0 && limit_.given())
      fail_argument("expected either an input or `in_shape`, got both");
  }

  void run(const SampleContext& sample) const override {
    const Shape window = read(crop_, sample), start = read(start_, sample);
    const Shape far = read(end_.given() ? end_ : extent_, sample);
    const bool is_bounded = sample.input_count() > 0 || limit_.given();
    const Shape limit = sample.input_count() > 0 ? sample.input().shape : read(limit_, sample);
    const int rank = window.rank();
    if (start.rank() != rank || far.rank() != rank || (is_bounded && limit.rank() != rank)) {
      fail_argument(
          "expected the region and any input shape to have the {} axes of `crop_shape`, got {}, {} "
          "and {}",
          rank, to_string(start), to_string(far), to_string(limit));
    }
    RandomStream random = sample.random();
    Shape anchor;
    for (int axis = 0; axis < rank; ++axis) {
      const int64_t end = far[axis] + (end_.given() ? 0 : start[axis]);
      if (end < start[axis] || window[axis] < 0) {
        fail_argument(
            "expected no negative extent on axis {}, got the region [{}, {}) and a window of {}",
            axis, start[axis], end, window[axis]);
      }
      int64_t low = std::min(start[axis], end - window[axis]),
              high = std::max(start[axis], end - window[axis]);
      if (is_bounded) {
        if (start[axis] < 0 || end > limit[axis] || window[axis] > limit[axis]) {
          fail_data(
              "expected the region and the window to fit shape {}, got [{}, {}) and {} on axis {}",
              to_string(limit), start[axis], end, window[axis], axis);
        }
        low = std::max<int64_t>(low, 0);
        high = std::min(high, limit[axis] - window[axis]);
      }
      anchor.push_back(low + static_cast<int64_t>(random.next_below(high - low + 1)));
    }
    output_vector<int64_t>(sample, {anchor.begin(), anchor.end()});
  }

  static Shape read(const SampleArg<std::vector<int>>& argument, const SampleContext& sample) {
    Shape values;
    for (const int value : argument(sample)) values.push_back(value);
    return values;
  }

  SampleArg<std::vector<int>> crop_{this, "crop_shape", required, "The window's extents."};
  SampleArg<std::vector<int>> start_{this, "roi_start", required, "Where the region starts."};
  SampleArg<std::vector<int>> end_{this, "roi_end", "Where the region ends."};
  SampleArg<std::vector<int>> extent_{this, "roi_shape",
                                      "The region's extents, in place of `roi_end`."};
  SampleArg<std::vector<int>> limit_{this, "in_shape",
                                     "The shape that is to be cropped, in place of an input."};
};

FEEDLINE_OPERATOR(RoiRandomCrop, Schema("roi_random_crop", kRoiCropDoc)
                                     .inputs(0, 1, {InputUse::shape})
                                     .cpu()
                                     .computed()
                                     .random());

}  // namespace
}  // namespace feedline
