// Our progressive decoder against libjpeg-turbo, on every vector target of this CPU.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <thread>

// Needs <cstdio> first.
#include <jpeglib.h>

#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/header.h"
#include "codecs/jpeg/libjpeg_decoder.h"
#include "codecs/jpeg/progressive/decoder.h"
#include "feedline/error.h"
#include "pictures.h"

namespace feedline::test {
namespace {

using jpeg::progressive::try_decode;
using Script = std::vector<jpeg_scan_info>;

// The same coefficients in other scans.
Buffer rescan(const Buffer& file, const Script& script) {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct in{};
  jpeg_compress_struct out{};
  in.err = out.err = jpeg_std_error(&errors);
  errors.emit_message = [](j_common_ptr, int) {};
  jpeg_create_decompress(&in);
  jpeg_create_compress(&out);
  jpeg_mem_src(&in, file.data(), file.size());
  jpeg_read_header(&in, TRUE);
  jvirt_barray_ptr* coefficients = jpeg_read_coefficients(&in);
  uint8_t* memory = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&out, &memory, &size);
  jpeg_copy_critical_parameters(&in, &out);
  out.scan_info = script.data();
  out.num_scans = script.size();
  jpeg_write_coefficients(&out, coefficients);
  jpeg_finish_compress(&out);
  jpeg_destroy_compress(&out);
  jpeg_destroy_decompress(&in);
  Buffer result(memory, memory + size);
  std::free(memory);
  return result;
}

// Any grouping of the DC scans, bands that are cut anew for each bit, and components in any order.
Script random_script(int components, Random& random) {
  Script script;
  const auto add_dc = [&](int previous_bit, int bit) {
    jpeg_scan_info groups[3] = {};
    for (int c = 0; c < components; ++c) {
      jpeg_scan_info& group = groups[random() % 3];
      group.component_index[group.comps_in_scan++] = c;
      group.Ah = previous_bit;
      group.Al = bit;
    }
    std::ranges::copy_if(groups, std::back_inserter(script), &jpeg_scan_info::comps_in_scan);
  };
  const auto add_ac = [&](int c, int first, int last, int previous_bit, int bit) {
    for (int end = 0; first <= last; first = end + 1) {
      end = random() % 2 == 0 ? last : between(random, first, last);
      script.push_back({1, {c}, first, end, previous_bit, bit});
    }
  };
  int dc_bit = between(random, 0, 3);
  add_dc(0, dc_bit);
  const int start = between(random, 0, 2);
  for (int i = 0; i < components; ++i) {
    const int c = (start + i) % components;
    const int cut = between(random, 0, 63);
    for (const auto& [first, last] : {std::pair(cut + 1, 63), std::pair(1, cut)}) {
      int bit = between(random, 0, 3);
      add_ac(c, first, last, 0, bit);
      for (; bit > 0; --bit) add_ac(c, first, last, bit, bit - 1);
    }
  }
  for (; dc_bit > 0; --dc_bit) add_dc(dc_bit, dc_bit - 1);
  return script;
}

// The pixels, or the text of the error.
template <class Decode>
Buffer outcome(Window window, Decode decode) {
  Buffer pixels(window.width * window.height * 3);
  try {
    decode(pixels.data());
  } catch (const Error& error) {
    const std::string_view text = error.what();
    return {text.begin(), text.end()};
  }
  return pixels;
}

class JpegProgressive : public testing::TestWithParam<int64_t> {
 protected:
  void SetUp() override {
    hwy::SetSupportedTargetsForTest(GetParam());
    if (!jpeg::cpu::has_vector_kernels()) {
      const Buffer file = random_file(20, 20);
      ASSERT_EQ(decode(file, {0, 0, 20, 20}), decode_whole_jpeg(file, 3).pixels);
      GTEST_SKIP() << "this target leaves every file to libjpeg-turbo";
    }
  }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  Buffer random_file(int width, int height) {
    constexpr int kQualities[] = {3, 30, 75, 90, 97, 100};
    const auto content = static_cast<Content>(std::min<int>(random() % 6, 3));
    const int channels = random() % 5 == 0 ? 1 : 3;
    const JpegOptions options{.quality = kQualities[random() % std::size(kQualities)],
                              .luma_across = between(random, 1, 2),
                              .luma_down = between(random, 1, 2),
                              .progressive = random() % 3 == 0};
    const Buffer file =
        encode_jpeg(make_picture(width, height, channels, content, random), options);
    return options.progressive ? file : rescan(file, random_script(channels, random));
  }

  // The whole image and some windows must be taken, and be right.
  void check(const Buffer& file, int windows) {
    for (const int channels : {3, 1}) {
      const Picture expected = decode_whole_jpeg(file, channels);
      for (int i = 0; i <= (channels == 3 ? windows : 1); ++i) {
        const Window w =
            i == 0 ? expected.whole() : random_window(expected.width, expected.height, random);
        Buffer got(w.width * w.height * channels);
        ASSERT_TRUE(try_decode(file, w, channels, got.data()) && got == expected.crop(w))
            << expected.width << "x" << expected.height << "x" << channels << ", window " << w.width
            << "x" << w.height << " at " << w.x << ", " << w.y;
      }
    }
  }

  // Expects libjpeg-turbo's pixels or error, and returns whether our decoder took the file.
  bool compare(const Buffer& file) {
    ImageInfo info;
    try {
      info = probe_image(file);
    } catch (const Error&) {
      return false;
    }
    if (info.width > 1000 || info.height > 1000) return false;
    const Window w = random_window(info.width, info.height, random);
    const auto ours = [&](uint8_t* out) { decode_image(file, info, w, {}, out); };
    const auto theirs = [&](uint8_t* out) { jpeg::decode_with_libjpeg(file, w, 3, out); };
    EXPECT_TRUE(outcome(w, ours) == outcome(w, theirs));
    return try_decode(file, w, 3, Buffer(w.width * w.height * 3).data());
  }

  Random random{11};
};

TEST_P(JpegProgressive, EverySmallSizeAndSampling) {
  for (int width = 1; width <= 26; ++width) {
    for (const int height : {1, 2, 8, 9, 16, 17}) {
      const Picture picture = make_picture(width, height, 3, Content::noise, random);
      for (int layout = 0; layout < 4; ++layout) {
        const Buffer file = encode_jpeg(
            picture,
            {.luma_across = 1 + layout % 2, .luma_down = 1 + layout / 2, .progressive = true});
        if (width <= 4 && layout % 2 == 1) {
          ASSERT_EQ(decode(file, picture.whole()), decode_whole_jpeg(file, 3).pixels);
        } else {
          ASSERT_NO_FATAL_FAILURE(check(file, 1));
        }
      }
    }
  }
}

TEST_P(JpegProgressive, RandomScriptsAndWindows) {
  for (int i = 0; i < 100; ++i) {
    const int width = i % 20 == 0 ? 1100 : between(random, 5, 150);
    ASSERT_NO_FATAL_FAILURE(check(random_file(width, between(random, 1, 90)), 5)) << i;
  }
}

// It has the longest runs of empty blocks, and is too large for the memory that a thread keeps.
TEST_P(JpegProgressive, LargeFlatImage) {
  const Picture picture = make_picture(3001, 2900, 1, Content::flat, random);
  const Buffer file = encode_jpeg(picture, {.progressive = true});
  const Window w{2900, 2800, 101, 100};
  Buffer got(w.width * w.height);
  ASSERT_TRUE(try_decode(file, w, 1, got.data()));
  EXPECT_EQ(got, decode_whole_jpeg(file, 1).crop(w));
}

TEST_P(JpegProgressive, UnfinishedAndUnusualFilesAreHandedOver) {
  const Picture picture = make_picture(40, 30, 3, Content::mixed, random);
  const Buffer sequential = encode_jpeg(picture);
  EXPECT_FALSE(compare(sequential));
  EXPECT_FALSE(compare(encode_jpeg(picture, {.restart_interval = 2, .progressive = true})));
  EXPECT_FALSE(compare(encode_jpeg(picture, {.progressive = true, .arithmetic = true})));
  EXPECT_FALSE(compare(encode_jpeg(picture, {.progressive = true, .transform_colors = false})));
  EXPECT_FALSE(compare(encode_jpeg(picture, {.luma_across = 4, .progressive = true})));
  const Buffer file = rescan(sequential, random_script(3, random));
  const jpeg::Progression progression = jpeg::parse_progression(file).value_or(jpeg::Progression{});
  ASSERT_GT(progression.scans.size(), 3u);
  for (const jpeg::Scan& scan : progression.scans) {
    Buffer start(file.data(), scan.data.data() + scan.data.size());
    EXPECT_FALSE(compare(start));
    start.insert(start.end(), {0xFF, 0xD9});
    EXPECT_EQ(compare(start), start == file);
  }
}

// libjpeg-turbo refuses a DC sum beyond 31 bits, however far below the window.
TEST_P(JpegProgressive, OverflowFailsForAnyWindow) {
  const Picture picture = make_picture(2080, 2080, 1, Content::flat, random);
  Buffer file = rescan(encode_jpeg(picture), {{1, {0}, 0, 0, 0, 0}, {1, {0}, 1, 63, 0, 0}});
  const size_t scan = find_marker(file, 0xDA);
  Buffer data(4, 0);  // Differences of 0, then of -32767.
  for (int i = 0; i < 260 * 260; ++i) data.insert(data.end(), {0x80, 0, 0});
  file.insert(file.begin() + scan + 10, data.begin(), data.end());
  Buffer table = {0xFF, 0xC4, 0, 21, 0, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 15};
  file.insert(file.begin() + scan, table.begin(), table.end());
  EXPECT_NE(failure(file).find("out of range"), std::string::npos);
}

TEST_P(JpegProgressive, DamagedFilesGiveLibjpegsPixelsOrError) {
  int taken = 0;
  int trials = 0;
  for (int i = 0; i < 60; ++i) {
    const int width = between(random, 5, 70);
    const Buffer sound = random_file(width, between(random, 1, 50));
    const auto scans = jpeg::parse_progression(sound).value_or(jpeg::Progression{}).scans;
    ASSERT_FALSE(scans.empty());
    for (int j = 0; j < 40; ++j, ++trials) {
      Buffer file = sound;
      const int scan = scans[random() % scans.size()].data.data() - sound.data();
      const int offset =
          j % 3 == 0 ? scan - between(random, 0, 12) : between(random, 2, file.size() - 1);
      const auto at = file.begin() + offset;
      const int length = std::min<int>(between(random, 1, 20), file.end() - at);
      switch (random() % 8) {
        case 0:
          file.erase(at, at + length);
          break;
        case 1:
          std::generate_n(at, length, [&] { return random() % 255; });
          break;
        case 2:  // Sixteen ones are no code.
          file.insert(at, {0xFF, 0, 0xFF, 0, 0xFF, 0, 0xFF, 0});
          break;
        case 3:
          file.insert(at, {0xFF, static_cast<uint8_t>(random() | 0xC0)});
          break;
        case 4:
          *at = random();
          break;
        default:
          *at ^= 1 << random() % 8;
      }
      taken += compare(file);
      ASSERT_FALSE(HasFailure()) << i << " " << j;
    }
  }
  EXPECT_GT(taken, trials / 10);
  EXPECT_LT(taken, trials);
}

TEST_P(JpegProgressive, ThreadsDoNotShareMemory) {
  std::jthread threads[4];
  for (std::jthread& thread : threads) {
    thread = std::jthread([file = random_file(200, 100)] {
      const Picture expected = decode_whole_jpeg(file, 3);
      for (int j = 0; j < 10; ++j) EXPECT_TRUE(decode(file, expected.whole()) == expected.pixels);
    });
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, JpegProgressive,
                         testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& info) { return hwy::TargetName(info.param); });

}  // namespace
}  // namespace feedline::test
