#include "codecs/jpeg/gpu/decoder.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "feedline/error.h"
#include "support/gpu.h"
#include "support/jpeg_backends.h"

namespace feedline::jpeg::testing {
namespace {

const std::vector<std::vector<int>> kCommonSamplings = {
    {0x11}, {0x11, 0x11, 0x11}, {0x21, 0x11, 0x11}, {0x22, 0x11, 0x11}, {0x12, 0x11, 0x11}};
const std::vector<std::vector<int>> kRareSamplings = {{0x22},
                                                      {0x41, 0x11, 0x11},
                                                      {0x42, 0x11, 0x11},
                                                      {0x14, 0x11, 0x11},
                                                      {0x31, 0x11, 0x11},
                                                      {0x22, 0x12, 0x12},
                                                      {0x22, 0x21, 0x11},
                                                      {0x12, 0x12, 0x12},
                                                      {0x11, 0x22, 0x11},
                                                      {0x41, 0x21, 0x21},
                                                      {0x24, 0x11, 0x11},
                                                      {0x14, 0x12, 0x11}};

class Decoder : public ::testing::TestWithParam<Device> {
 protected:
  void SetUp() override {
    if (GetParam() == Device::gpu) {
      SKIP_WITHOUT_GPU();
    }
  }

  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }

  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices[random_() % choices.size()];
  }

  Recipe random_recipe(int max_side) {
    return {.width = between(1, max_side),
            .height = between(1, max_side),
            .sampling = one_of(between(0, 2) > 0 ? kCommonSamplings : kRareSamplings),
            .content = between(0, 2) > 0 ? Content::photo : static_cast<Content>(between(1, 4)),
            .quality = one_of<int>({3, 30, 75, 90, 97, 100}),
            .restart_interval = one_of<int>({0, 0, 0, 1, 2, 7, 50}),
            .optimized = between(0, 1) == 1,
            .huffman_slots =
                one_of<std::array<int, 3>>({{0, 1, 1}, {0, 1, 1}, {0, 0, 0}, {1, 1, 0}, {0, 1, 0}}),
            .seed = static_cast<uint32_t>(between(1, 1 << 20))};
  }

  Window random_window(const Header& header) {
    const int width = between(1, header.width);
    const int height = between(1, header.height);
    return {between(0, header.width - width), between(0, header.height - height), width, height};
  }

  void add(const File& file, Window window, ImageType type, const std::string& label) {
    ASSERT_TRUE(gpu_can_decode(parse_header(file), file.size(), type)) << label;
    requests_.push_back({file, window, type,
                         fmt::format("{}; window {},{} {}x{}; type {}", label, window.x, window.y,
                                     window.width, window.height, static_cast<int>(type))});
  }

  void add_whole(const File& file, const std::string& label) {
    const Header header = parse_header(file);
    add(file, {0, 0, header.width, header.height}, ImageType::rgb, label);
  }

  void add_whole_and_part(const Recipe& recipe) {
    const File file = encode(recipe);
    add_whole(file, recipe.describe());
    add(file, random_window(parse_header(file)), ImageType::rgb, recipe.describe());
  }

  // Decodes what was added. Whatever is not left to the CPU must equal libjpeg-turbo's pixels.
  std::vector<std::string> labels_left_to_cpu() {
    const std::vector<Request> requests = std::exchange(requests_, {});
    const std::vector<Outcome> outcomes =
        GetParam() == Device::gpu ? decode_on_device(requests) : decode_on_host(requests);
    std::vector<std::string> labels;
    for (size_t i = 0; i < requests.size(); ++i) {
      if (outcomes[i]) {
        expect_reference_pixels(requests[i], *outcomes[i]);
      } else {
        labels.push_back(requests[i].label);
      }
    }
    return labels;
  }

  void expect_all_exact() { EXPECT_EQ(labels_left_to_cpu(), std::vector<std::string>{}); }

  void expect_all_left_to_cpu() {
    const size_t count = requests_.size();
    EXPECT_EQ(labels_left_to_cpu().size(), count);
  }

  void damage(File& file, int first, int last) {
    const auto at = file.begin() + between(first, last);
    const int room = static_cast<int>(file.end() - at);
    switch (between(0, 7)) {
      case 0:
        *at = between(0, 255);
        break;
      case 1:
        file.erase(at, at + between(0, std::min(20, room - 1)));
        break;
      case 2:
        file.insert(at, between(1, 200), one_of<uint8_t>({0, 0x55, 0xFE, 0xFF}));
        break;
      case 3:
        file.insert(at, {0xFF, static_cast<uint8_t>(between(0xCE, 0xDB))});
        break;
      case 4:
        file.insert(at, {0xFF, 0, 0xFF, 0, 0xFF, 0});
        break;
      default:
        *at ^= 1 << between(0, 7);
    }
  }

  std::mt19937 random_{2024};
  std::vector<Request> requests_;

 private:
  static void expect_reference_pixels(const Request& request, const std::vector<uint8_t>& pixels) {
    const std::optional<Image> image = decode_with_libjpeg(request.file, request.type);
    ASSERT_TRUE(image) << "libjpeg-turbo fails on " << request.label;
    const Window& window = request.window;
    const size_t pitch = window.width * image->channels;
    ASSERT_EQ(pixels.size(), pitch * window.height);
    for (size_t y = 0; y < static_cast<size_t>(window.height); ++y) {
      const uint8_t* row = &pixels[y * pitch];
      const uint8_t* expected =
          &image->pixels[((window.y + y) * image->width + window.x) * image->channels];
      const size_t equal = std::mismatch(row, row + pitch, expected).first - row;
      ASSERT_EQ(equal, pitch) << "row " << y << " of " << request.label;
    }
  }
};

File::iterator find_marker(File& file, uint8_t code) {
  const uint8_t marker[] = {0xFF, code};
  return std::ranges::search(file, marker).begin();
}

TEST_P(Decoder, RandomFilesWindowsAndTypes) {
  for (int i = 0; i < 500; ++i) {
    const Recipe recipe = random_recipe(i % 5 == 0 ? 200 : 50);
    const File file = encode(recipe);
    add_whole(file, recipe.describe());
    for (const ImageType type : {ImageType::rgb, ImageType::bgr, ImageType::gray, ImageType::any}) {
      add(file, random_window(parse_header(file)), type, recipe.describe());
    }
  }
  expect_all_exact();
}

TEST_P(Decoder, TinyImages) {
  for (const std::vector<int>& sampling : kCommonSamplings) {
    for (const int width : {1, 2, 3, 4, 5, 6, 15, 16, 17}) {
      for (const int height : {1, 2, 3, 16, 17}) {
        add_whole_and_part({width, height, sampling, Content::noise});
      }
    }
  }
  expect_all_exact();
}

TEST_P(Decoder, ExtremeShapes) {
  add_whole_and_part({.width = 65500, .height = 2});
  add_whole_and_part({.width = 1, .height = 65500});
  expect_all_exact();
}

TEST_P(Decoder, FilesOfManySegments) {
  for (const std::vector<int>& sampling : kCommonSamplings) {
    for (const int interval : {0, 1, 40, 3000}) {
      add_whole_and_part({between(600, 700), between(400, 500), sampling, Content::photo, 96,
                          interval, interval % 2 == 0});
    }
  }
  expect_all_exact();
}

TEST_P(Decoder, FileOfMoreSegmentsThanOneTeamSums) {
  const File file = encode({2600, 2500, {0x22, 0x11, 0x11}, Content::photo, 98});
  ASSERT_GT(file.size(), 4'000'000U);
  add(file, {2000, 1900, 600, 300}, ImageType::rgb, "large");
  expect_all_exact();
}

TEST_P(Decoder, FilesStoredAsRgb) {
  for (const int interval : {0, 5}) {
    add_whole_and_part({.width = 400,
                        .height = 300,
                        .sampling = {0x11, 0x11, 0x11},
                        .restart_interval = interval,
                        .stored_as_rgb = true,
                        .huffman_slots = {0, 0, 0}});
  }
  expect_all_exact();
}

// Each of these has more chunks that never fall into step than the repair has rounds.
TEST_P(Decoder, LargeBlankAreasStayOnTheGpu) {
  const Window corner{4000, 4300, 200, 200};
  for (const Recipe& recipe : {Recipe{4200, 4500, {0x11}, Content::flat, 85, 0, true},
                               Recipe{4200, 4500, {0x11, 0x11, 0x11}, Content::flat, 85, 0, true},
                               Recipe{4200, 4500, {0x22, 0x11, 0x11}, Content::flat}}) {
    add(encode(recipe), corner, ImageType::rgb, recipe.describe());
  }
  expect_all_exact();
}

TEST_P(Decoder, PagesOfText) {
  for (const std::vector<int>& sampling : kCommonSamplings) {
    for (const bool optimized : {false, true}) {
      add_whole_and_part({between(900, 1000), 1000, sampling, Content::page, 75, 0, optimized});
    }
  }
  expect_all_exact();
}

TEST_P(Decoder, TrailingBytesAndFillAreAccepted) {
  for (const int interval : {0, 3}) {
    const File file = encode({.restart_interval = interval});
    File noise(40000);
    for (uint8_t& byte : noise) byte = between(0, 255);
    for (const File& tail : {File(1), File(30000), File(100, 0xFF), file, noise}) {
      File longer = file;
      longer.insert(longer.end(), tail.begin(), tail.end());
      add_whole(longer, "trailing bytes");
    }
    File filled = file;
    filled.insert(filled.end() - 2, 13000, 0xFF);
    if (interval > 0) filled.insert(find_marker(filled, 0xD1), 3, 0xFF);
    add_whole(filled, "fill bytes");
  }
  File file = encode({.restart_interval = 3});
  file.insert(file.end() - 2, {0xFF, 0xD3});
  add_whole(file, "a restart marker after the last interval");
  expect_all_exact();
}

TEST_P(Decoder, ClosingMarkerAtEveryPlaceAroundATileEdge) {
  const File file = encode({});
  const size_t scan_bytes = file.size() - parse_header(file).scan;
  for (size_t total = 12288 - 20; total < 12288 + 20; ++total) {
    File padded = file;
    padded.insert(padded.end() - 2, total - scan_bytes, 0xFF);
    for (int alignment = 0; alignment < 16; ++alignment) add_whole(padded, "padded");
  }
  expect_all_exact();
}

TEST_P(Decoder, TruncatedFilesAreLeftToTheCpuWhateverTheWindow) {
  for (const int interval : {0, 4}) {
    const File file = encode({.width = 200, .height = 200, .restart_interval = interval});
    for (const int missing : {1, 2, 3, 100, 3000}) {
      add({file.begin(), file.end() - missing}, {0, 0, 8, 8}, ImageType::rgb, "truncated");
    }
    for (const int missing : {1, 2, 100}) {
      File closed = file;
      closed.erase(closed.end() - 2 - missing, closed.end() - 2);
      add_whole(closed, "cut short, then closed");
    }
  }
  expect_all_left_to_cpu();
}

TEST_P(Decoder, WrongRestartMarkersAreLeftToTheCpu) {
  const File file = encode({.restart_interval = 2});
  File renumbered = file;
  find_marker(renumbered, 0xD2)[1] = 0xD3;
  add_whole(renumbered, "renumbered");
  File missing = file;
  missing.erase(find_marker(missing, 0xD4), find_marker(missing, 0xD4) + 2);
  add_whole(missing, "missing");
  for (const uint8_t code : {0xD0, 0xD1}) {
    File emptied = file;
    const auto begin = code == 0xD0 ? emptied.begin() + parse_header(file).scan
                                    : find_marker(emptied, code - 1) + 2;
    emptied.erase(begin, find_marker(emptied, code));
    add_whole(emptied, "an empty interval");
  }
  expect_all_left_to_cpu();
}

TEST_P(Decoder, CoefficientsOutOfRangeAreLeftToTheCpu) {
  File file = encode({.content = Content::noise, .quality = 100});
  std::fill_n(&file[parse_header(file).components[0].quantization], 64, 255);
  add_whole(file, "huge factors");
  expect_all_left_to_cpu();
}

// With a second copy of the same tables, nothing tells the slots of an MCU apart.
TEST_P(Decoder, WorkIsBoundedOnAFileThatNeverFallsIntoStep) {
  File file = encode({.width = 1000, .height = 800, .huffman_slots = {0, 0, 0}});
  const auto scan_header = find_marker(file, 0xDA);
  scan_header[8] = scan_header[10] = 0x11;
  File tables(find_marker(file, 0xC4), scan_header);
  for (size_t at = 0; at < tables.size(); at += 2 + (tables[at + 2] << 8 | tables[at + 3])) {
    tables[at + 4] |= 1;
  }
  file.insert(scan_header, tables.begin(), tables.end());
  ASSERT_TRUE(decode_with_libjpeg(file, ImageType::rgb));
  add_whole(file, "copied tables");
  expect_all_left_to_cpu();
}

TEST_P(Decoder, DamagedFilesAreExactOrLeftToTheCpu) {
  for (int i = 0; i < 300; ++i) {
    const Recipe recipe = random_recipe(i % 10 == 0 ? 250 : 60);
    const File intact = encode(recipe);
    const int scan = static_cast<int>(parse_header(intact).scan);
    for (int variant = 0; variant < 12; ++variant) {
      File file = intact;
      for (int faults = between(1, 2); faults > 0; --faults) {
        const int last = static_cast<int>(file.size()) - 1;
        const bool in_header = variant % 3 == 0;
        damage(file, in_header ? 2 : std::min(scan, last), in_header ? std::min(scan, last) : last);
      }
      Header header;
      try {
        header = parse_header(file);
      } catch (const Error&) {
        continue;
      }
      if (!gpu_can_decode(header, file.size(), ImageType::rgb)) continue;
      const std::string label = fmt::format("{}; case {}.{}", recipe.describe(), i, variant);
      if (variant % 2 == 0) {
        add_whole(file, label);
      } else {
        add(file, random_window(header), ImageType::rgb, label);
      }
    }
  }
  const size_t count = requests_.size();
  const size_t left = labels_left_to_cpu().size();
  EXPECT_GT(left, 500U);
  EXPECT_GT(count - left, 500U);
}

INSTANTIATE_TEST_SUITE_P(On, Decoder, ::testing::Values(Device::cpu, Device::gpu),
                         [](const auto& info) { return std::string(to_string(info.param)); });

bool accepts(const File& file, ImageType type = ImageType::rgb) {
  return gpu_can_decode(parse_header(file), file.size(), type);
}

TEST(GpuCanDecode, DeclinesWhatTheStagesDoNotHandle) {
  EXPECT_TRUE(accepts(encode({})));
  EXPECT_FALSE(accepts(encode({}), ImageType::ycbcr));
  EXPECT_FALSE(accepts(encode({.progressive = true})));
  EXPECT_FALSE(accepts(encode({.stored_as_rgb = true}), ImageType::gray));
  EXPECT_FALSE(accepts(encode({.optimized = true, .huffman_slots = {0, 1, 2}})));
}

TEST(GpuCanDecode, DeclinesAFileTooSmallForItsFrame) {
  File file = encode({});
  std::fill_n(find_marker(file, 0xC0) + 5, 4, 0x75);
  EXPECT_EQ(parse_header(file).width, 0x7575);
  EXPECT_FALSE(accepts(file));
}

TEST(DecodeOnGpu, EmptyBatch) {
  SKIP_WITHOUT_GPU();
  EXPECT_TRUE(decode_on_device({}).empty());
}

}  // namespace
}  // namespace feedline::jpeg::testing
