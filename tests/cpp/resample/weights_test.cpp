#include "kernels/resample/weights.h"

#include <gtest/gtest.h>

#include "resample/reference.h"

namespace feedline::resample {
namespace {

using reference::pick;

TEST(Weights, EqualThoseFromTheCLibrary) {
  std::mt19937 random(1);
  for (const InterpType type : {InterpType::linear, InterpType::cubic, InterpType::lanczos3}) {
    for (int trial = 0; trial < 1500; ++trial) {
      const int limit = trial % 3 == 0 ? 40 : 1200;
      const int input_extent = pick(random, 1, limit);
      const auto axis = ResampleAxis::resize(input_extent, pick(random, 1, limit), type);
      for (int x = 0; x < axis.count; ++x) {
        const Taps taps(axis, x);
        ASSERT_LE(taps.inputs().size(), max_taps(axis));
        for (const reference::Tap& tap : reference::plain_taps(axis, x)) {
          ASSERT_EQ(taps.fixed_weight(tap.input), tap.fixed_weight())
              << input_extent << " to " << axis.count << ", output " << x;
        }
      }
    }
  }
}

TEST(Weights, SincAndBellAreAccurate) {
  for (int i = 1; i < 3000; ++i) {
    const double x = i / 1000.0;
    EXPECT_NEAR(sinc(x), std::sin(x * std::numbers::pi) / (x * std::numbers::pi), 4e-16);
    EXPECT_NEAR(bell(x / 3), std::exp(-4 * x * x / 9), 1e-9);
  }
}

TEST(Axis, AddRepeatedlyRoundsLikeALoop) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const int count = pick(random, 1, 5000);
    const double step = static_cast<double>(pick(random, 1, 5000)) / count;
    const double start = step / 2 + (trial % 2 == 0 ? 0 : pick(random, 0, 999) / 7.0);
    double sum = start;
    for (int i = 0; i < count; ++i, sum += step) {
      if (i % 61 != 0 && i > 20) continue;
      ASSERT_EQ(add_repeatedly(start, step, i), sum) << step << " times " << i;
    }
  }
}

TEST(Axis, TouchedInputsAreTheSpanOfAllFootprints) {
  std::mt19937 random(3);
  for (int trial = 0; trial < 3000; ++trial) {
    const int extent = pick(random, 1, 90);
    const ResampleAxis axis = reference::random_axis(random, extent, pick(random, 1, 90));
    IndexRange span{extent, 0};
    for (int x = axis.first; x < axis.first + axis.count; ++x) {
      for (const reference::Tap& tap : reference::plain_taps(axis, x)) {
        const int input = axis.mirror_input ? extent - 1 - tap.input : tap.input;
        span = {std::min(span.begin, input), std::max(span.end, input + 1)};
      }
    }
    ASSERT_EQ(touched_inputs(axis).begin, span.begin) << trial;
    ASSERT_EQ(touched_inputs(axis).end, span.end) << trial;
  }
}

TEST(Axis, CropOutputCountsFromTheMirroredStart) {
  ResampleAxis axis = ResampleAxis::identity(10);
  axis.crop_output(1, 8);
  axis.mirror_output = true;
  axis.crop_output(2, 3);  // Of 8, 7, 6, 5, 4, 3, 2, 1.
  EXPECT_EQ(Taps(axis, 0).inputs().begin, 6);
  EXPECT_EQ(Taps(axis, 2).inputs().begin, 4);
}

}  // namespace
}  // namespace feedline::resample
