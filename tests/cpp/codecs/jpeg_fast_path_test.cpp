// Our own decoder against libjpeg-turbo, on every vector target of this CPU.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <thread>

#include "codecs/jpeg/cpu/decoder.h"
#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/cpu/rows.h"
#include "codecs/jpeg/cpu/scratch.h"
#include "codecs/jpeg/header.h"
#include "codecs/jpeg/libjpeg_decoder.h"
#include "feedline/error.h"
#include "pictures.h"

namespace feedline::test {
namespace {

class JpegFastPath : public testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(GetParam());
    if (!jpeg::cpu::has_vector_kernels()) {
      const Buffer file = encode_jpeg(make_picture(20, 20, 3, Content::mixed, random));
      ASSERT_EQ(decode(file, {0, 0, 20, 20}), decode_whole_jpeg(file, 3).pixels);
      GTEST_SKIP() << "this target leaves every file to libjpeg-turbo";
    }
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  JpegOptions random_options() {
    constexpr int kQualities[] = {3, 30, 75, 90, 97, 100};
    constexpr int kIntervals[] = {0, 0, 0, 1, 2, 7, 40, 500};
    return {.quality = kQualities[random() % std::size(kQualities)],
            .luma_across = between(random, 1, 2),
            .luma_down = between(random, 1, 2),
            .restart_interval = kIntervals[random() % std::size(kIntervals)],
            .own_tables = random() % 3 != 0,
            .shared_tables = random() % 6 == 0};
  }

  Buffer random_file(int width, int height, const JpegOptions& options) {
    const auto content = static_cast<Content>(std::min<int>(random() % 6, 3));
    return encode_jpeg(make_picture(width, height, random() % 5 == 0 ? 1 : 3, content, random),
                       options);
  }

  // The whole image and some windows must be taken, and be right.
  void check(const Buffer& file, int windows) {
    for (const int channels : {3, 1}) {
      const Picture expected = decode_whole_jpeg(file, channels);
      for (int i = 0; i <= (channels == 3 ? windows : 1); ++i) {
        const Window w =
            i == 0 ? expected.whole() : random_window(expected.width, expected.height, random);
        Buffer got(w.width * w.height * channels);
        ASSERT_TRUE(jpeg::cpu::try_decode(file, w, channels, got.data()) && got == expected.crop(w))
            << expected.width << "x" << expected.height << "x" << channels << ", window " << w.width
            << "x" << w.height << " at " << w.x << ", " << w.y;
      }
    }
  }

  // Returns whether the file was taken; if so, it must have libjpeg-turbo's pixels.
  bool agrees_if_taken(const Buffer& file) {
    ImageInfo info;
    try {
      info = probe_image(file);
    } catch (const Error&) {
      return false;
    }
    const Window w = random_window(std::min(info.width, 400), std::min(info.height, 400), random);
    Buffer got(w.width * w.height * 3), expected(got.size());
    if (!jpeg::cpu::try_decode(file, w, 3, got.data())) return false;
    jpeg::decode_with_libjpeg(file, w, 3, expected.data());
    EXPECT_TRUE(got == expected);
    return true;
  }

  Random random{7};
};

TEST_P(JpegFastPath, EverySmallSizeAndSampling) {
  for (int width = 1; width <= 35; ++width) {
    for (const int height : {1, 2, 3, 8, 9, 15, 16, 17, 33}) {
      const Picture picture = make_picture(width, height, 3, Content::noise, random);
      for (int layout = 0; layout < 4; ++layout) {
        const JpegOptions options{.luma_across = 1 + layout % 2, .luma_down = 1 + layout / 2};
        const Buffer file = encode_jpeg(picture, options);
        if (width <= 4 && options.luma_across == 2) {
          ASSERT_EQ(decode(file, picture.whole()), decode_whole_jpeg(file, 3).pixels);
        } else {
          ASSERT_NO_FATAL_FAILURE(check(file, 2));
        }
      }
    }
  }
}

TEST_P(JpegFastPath, RandomFilesAndWindows) {
  for (int i = 0; i < 150; ++i) {
    const int width = between(random, 5, 260);
    const int height = between(random, 1, 200);
    ASSERT_NO_FATAL_FAILURE(check(random_file(width, height, random_options()), 6)) << i;
  }
}

TEST_P(JpegFastPath, StreamsOfManyRounds) {
  const Picture picture = make_picture(1300, 200, 3, Content::mixed, random);
  for (const int interval : {0, 1, 163, 300, 2000}) {
    ASSERT_NO_FATAL_FAILURE(
        check(encode_jpeg(picture, {.quality = 100, .restart_interval = interval}), 3));
  }
}

// Its blocks take two bits each, and a lane that starts out of step stays so.
TEST_P(JpegFastPath, FlatImages) {
  const Picture picture = make_picture(1203, 1001, 3, Content::flat, random);
  check(encode_jpeg(picture, {.own_tables = true}), 2);
  check(encode_jpeg(picture, {.luma_across = 2, .luma_down = 2}), 2);
}

TEST_P(JpegFastPath, FillBytesAndJunkThatLibjpegSkips) {
  Buffer file =
      encode_jpeg(make_picture(64, 40, 3, Content::mixed, random), {.restart_interval = 3});
  file.insert(file.begin() + find_marker(file, 0xD1), {0xFF, 0xFF});
  file.insert(file.begin() + find_marker(file, 0xD3), 100, 0x55);
  file.insert(file.end(), {1, 2, 0xFF, 0xD8});
  check(file, 5);
}

TEST_P(JpegFastPath, DamagedFilesAreHandedOverOrEqual) {
  int taken = 0;
  int trials = 0;
  for (int i = 0; i < 60; ++i) {
    const int width = between(random, 5, 150);
    const int height = between(random, 1, 100);
    const Buffer sound = random_file(width, height, random_options());
    const int scan = jpeg::parse_header(sound).scan;
    for (int j = 0; j < 40; ++j, ++trials) {
      Buffer file = sound;
      const int last = file.size() - 1;
      const auto at = file.begin() + between(random, j % 4 == 0 ? 2 : scan, last);
      const int length = std::min<int>(between(random, 1, 40), file.end() - at);
      switch (random() % 5) {
        case 0:
          file.erase(at, at + length);
          break;
        case 1:
          std::generate_n(at, length, [&] { return random() % 255; });
          break;
        case 2:  // Sixteen ones are no code.
          file.insert(at, {0xFF, 0, 0xFF, 0, 0xFF, 0, 0xFF, 0});
          break;
        default:
          *at = random();
      }
      taken += agrees_if_taken(file);
      ASSERT_FALSE(HasFailure()) << i << " " << j;
    }
  }
  EXPECT_GT(taken, trials / 4);
  EXPECT_LT(taken, trials);
}

// Random symbols give the longest values, runs beyond the block, and sums that overflow.
TEST_P(JpegFastPath, ArbitrarySymbolsAreHandedOverOrEqual) {
  int taken = 0;
  for (int i = 0; i < 300; ++i) {
    Buffer file = encode_jpeg(make_picture(40, 24, 3, Content::noise, random), {.quality = 100});
    const jpeg::Header header = jpeg::parse_header(file);
    for (int j = 0; j < i % 8; ++j) {
      const jpeg::Component& component = header.components[random() % 2];
      file[component.ac_table + 16 + random() % 60] = random();
      file[component.dc_table + 16 + random() % 12] = random() % 16;
      file[component.quantization + random() % 64] = random();
    }
    file.resize(header.scan);
    for (int j = 0; j < 6000; ++j) file.push_back(random() % 255);
    file.insert(file.end(), {0xFF, 0xD9});
    taken += agrees_if_taken(file);
    ASSERT_FALSE(HasFailure()) << i;
  }
  EXPECT_GT(taken, 30);
  EXPECT_LT(taken, 300);
}

TEST_P(JpegFastPath, EveryChromaPairConvertsExactly) {
  constexpr int kCount = 256;
  Buffer y(kCount + jpeg::cpu::kRowPadding), cb(y), cr(y), rgb(3 * kCount), expected;
  for (int blue = 0; blue < kCount; ++blue) {
    expected.clear();
    for (int i = 0; i < kCount; ++i) {
      const jpeg::Rgb color = jpeg::ycbcr_to_rgb(y[i] = random(), cb[i] = blue, cr[i] = i);
      for (const int value : {color.red, color.green, color.blue}) {
        expected.push_back(jpeg::clamp_to_byte(value));
      }
    }
    jpeg::cpu::ycbcr_row_to_rgb(y.data(), cb.data(), cr.data(), kCount, rgb.data());
    ASSERT_EQ(rgb, expected);
  }
}

TEST_P(JpegFastPath, ThreadsDoNotShareMemory) {
  std::jthread threads[4];
  for (std::jthread& thread : threads) {
    thread = std::jthread([file = random_file(200, 100, random_options())] {
      const Picture expected = decode_whole_jpeg(file, 3);
      for (int j = 0; j < 20; ++j) EXPECT_TRUE(decode(file, expected.whole()) == expected.pixels);
    });
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, JpegFastPath,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& info) { return hwy::TargetName(info.param); });

TEST(JpegScratch, ShrinksAfterAnOutlier) {
  jpeg::cpu::Scratch<uint8_t> scratch;
  scratch.take(50'000'000);
  scratch.take(1000);
  EXPECT_GE(scratch.capacity(), 50'000'000u);
  for (int i = 0; i < 100; ++i) scratch.take(1000);
  EXPECT_LT(scratch.capacity(), 10'000u);
}

}  // namespace
}  // namespace feedline::test
