#include "kernels/resample/image.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cstring>
#include <memory>

#include "core/half.h"
#include "kernels/resample/tile_horizontal.h"
#include "kernels/resample/tile_tables.h"
#include "kernels/resample/tile_vertical.h"
#include "resample/reference.h"
#include "support/gpu.h"

namespace feedline::resample {
namespace {

using reference::pick;
using ByteVector = std::vector<uint8_t>;

constexpr uint8_t kPoison = 0xa5;
/// Poisoned bytes on each side of an output.
constexpr int kGuard = 64;

/// A job with no pointers yet. `source` holds just the touched window, from `misalignment` on.
struct Case {
  ImageResampleJob job;
  ByteVector source;
  int misalignment = 0;
  ByteVector expected;  ///< With the guards.
  int output_start = kGuard;

  ImageResampleJob bound(const uint8_t* source_copy, uint8_t* output) const {
    ImageResampleJob result = job;
    result.source.pixels = source_copy + misalignment;
    result.output.data = output + output_start;
    return result;
  }
};

ByteVector expected_pixels(const ImageResampleJob& job, const ByteVector& image) {
  const size_t channels = job.source.channels;
  if (job.y.input_extent > 100 * job.x.input_extent && job.y.output_extent < job.y.input_extent) {
    return reference::resample(reference::resample(image, job.y, job.x.input_extent * channels),
                               job.x, channels);
  }
  return reference::resample(reference::resample(image, job.x, channels), job.y,
                             job.x.count * channels);
}

void write_expected(const ImageResampleJob& job, const ByteVector& pixels, uint8_t* to) {
  const ImageOutput& output = job.output;
  const size_t area = static_cast<size_t>(job.x.count) * job.y.count;
  const int stored = output_channels(job);
  for (size_t pixel = 0; pixel < area; ++pixel) {
    for (int channel = 0; channel < stored; ++channel) {
      const bool real = channel < job.source.channels;
      const uint8_t byte = real ? pixels[pixel * job.source.channels + channel] : 0;
      const float value = real ? normalize(byte, output.normalization[channel]) : 0;
      const Half half = to_half(value);
      const size_t index = output.planar ? channel * area + pixel : pixel * stored + channel;
      if (output.type == DType::uint8) to[index] = byte;
      if (output.type == DType::float16) std::memcpy(to + 2 * index, &half, 2);
      if (output.type == DType::float32) std::memcpy(to + 4 * index, &value, 4);
    }
  }
}

Case make_case(std::mt19937& random, const ResampleAxis& x, const ResampleAxis& y) {
  Case result{{.x = x, .y = y}};
  ImageResampleJob& job = result.job;
  const int channels = job.source.channels = pick(random, 1, 4);
  if (const int kind = pick(random, 0, 2); kind > 0) {
    job.output.type = kind == 1 ? DType::float32 : DType::float16;
    job.output.planar = pick(random, 0, 1) == 1;
    job.output.pad_to_four = pick(random, 0, 2) == 0;
    for (ChannelNormalization& channel : job.output.normalization) {
      channel = {pick(random, 0, 999) / 7.F, 1.F / pick(random, 1, 70), pick(random, -9, 9) / 3.F};
    }
  }

  // Black and white pixels make the filters with negative lobes overshoot.
  const bool harsh = pick(random, 0, 2) == 0;
  ByteVector image(static_cast<size_t>(x.input_extent) * y.input_extent * channels);
  for (uint8_t& byte : image) byte = harsh ? random() % 2 * 255 : random();

  const Window window = touched_window(x, y);
  const size_t row_bytes = static_cast<size_t>(window.width) * channels;
  const int64_t stride = row_bytes + pick(random, 0, 1) * pick(random, 1, 9);
  job.source = {nullptr, stride, channels, window.x, window.y};
  result.misalignment = pick(random, 0, 1) * pick(random, 1, 15);
  result.source = ByteVector(result.misalignment + stride * (window.height - 1) + row_bytes);
  for (int row = 0; row < window.height; ++row) {
    const size_t pixel = static_cast<size_t>(window.y + row) * x.input_extent + window.x;
    std::memcpy(&result.source[result.misalignment + row * stride], &image[pixel * channels],
                row_bytes);
  }

  const size_t element = size_of(job.output.type);
  result.output_start += pick(random, 0, 1) * pick(random, 1, 3) * element;
  result.expected.assign(
      result.output_start + element * x.count * y.count * output_channels(job) + kGuard, kPoison);
  write_expected(job, expected_pixels(job, image), &result.expected[result.output_start]);
  return result;
}

std::vector<Case> make_cases() {
  std::mt19937 random(5);
  std::vector<Case> cases;
  // The Gaussian's weights are not the reference's to the last bit; it has a test of its own.
  const auto random_axis = [&](int input_extent, int output_extent) {
    ResampleAxis axis = reference::random_axis(random, input_extent, output_extent);
    if (axis.filter == InterpType::gaussian) axis.filter = InterpType::linear;
    return axis;
  };
  for (int i = 0; i < 600; ++i) {
    const auto extent = [&] { return pick(random, 1, pick(random, 0, 2) == 0 ? 12 : 200); };
    const int sizes[] = {extent(), extent(), extent(), extent()};
    const ResampleAxis x = random_axis(sizes[0], sizes[1]);
    cases.push_back(make_case(random, x, random_axis(sizes[2], sizes[3])));
  }
  constexpr int kExtremes[][4] = {
      {500, 224, 375, 224}, {1, 1000, 1, 70},  {2, 33, 3, 1000},   {1500, 84, 1100, 80},
      {900, 1, 700, 1},     {3, 7, 301, 50},   {3, 7, 300, 50},    {4, 2, 2000, 3},
      {3, 5, 301, 400},     {20000, 3, 2, 5},  {50, 40, 4000, 40}, {9, 300, 950, 949},
      {64, 64, 640, 30},    {40, 40, 5000, 2}, {1, 1, 1, 1},       {256, 128, 512, 256}};
  for (const auto& [width, new_width, height, new_height] : kExtremes) {
    for (const auto type :
         {InterpType::nearest, InterpType::linear, InterpType::cubic, InterpType::lanczos3}) {
      cases.push_back(make_case(random, ResampleAxis::resize(width, new_width, type),
                                ResampleAxis::resize(height, new_height, type)));
    }
    const ResampleAxis x = random_axis(width, new_width);
    cases.push_back(make_case(random, x, random_axis(height, new_height)));
  }
  return cases;
}

const std::vector<Case>& cases() {
  static const std::vector<Case> all = make_cases();
  return all;
}

/// Gaussian cases, whose expected bytes are the CPU kernel's.
std::vector<Case> with_gaussian_cases(std::vector<Case> all) {
  std::mt19937 random(6);
  for (int i = 0; i < 30; ++i) {
    const auto axis = [&] {
      const int input_extent = pick(random, 1, 120);
      return ResampleAxis::resize(input_extent, pick(random, 1, 120), InterpType::gaussian);
    };
    const ResampleAxis x = axis();
    Case& added = all.emplace_back(make_case(random, x, axis()));
    const ByteVector from_reference = added.expected;
    resample_image(added.bound(added.source.data(), added.expected.data()));
    for (size_t k = 0; added.job.output.type == DType::uint8 && k < from_reference.size(); ++k) {
      EXPECT_NEAR(added.expected[k], from_reference[k], 1);
    }
  }
  return all;
}

/// Runs the GPU's kernel bodies, a thread at a time.
void run_tiles_on_host(std::span<const ImageResampleJob> jobs) {
  std::vector<ByteVector> temporaries;
  const TilePlan plan = plan_tiles(
      jobs, [&](size_t bytes) { return temporaries.emplace_back((bytes + 15) / 16 * 16).data(); });
  std::vector<int32_t> tables(plan.table_words);
  std::vector<int> owners(plan.tile_count());
  for (size_t job = 0; job < plan.jobs.size(); ++job) {
    for (int thread = 0; thread < 3; ++thread) {
      fill_tables(plan.jobs[job], job, thread, 3, tables.data(), owners.data());
    }
  }
  const auto pixels = std::make_unique<TilePixels>();
  for (int number = 0; number < plan.tile_count(); ++number) {
    const TileJob& job = plan.jobs[owners[number]];
    if (job.stage == Stage::long_columns) {
      for (int t = 0; t < kTileThreads; ++t) filter_long_column(job, number, tables.data(), t);
      continue;
    }
    const Tile tile = locate_tile(job, number, tables.data());
    ASSERT_LE(tile.source_rows.size(), kTileSourceRows);
    with_count(job.image.source.channels, [&](auto channels) {
      for (int t = 0; t < kTileThreads; ++t) {
        horizontal_pass<channels.value>(job, tile, tables.data(), t, *pixels);
      }
      for (int t = 0; t < kTileThreads; ++t) {
        vertical_pass<channels.value>(job, tile, tables.data(), t, *pixels);
      }
    });
  }
}

TEST(ResampleImage, EqualsTheReferenceOnEveryTarget) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Case& test : cases()) {
      ByteVector output(test.expected.size(), kPoison);
      resample_image(test.bound(test.source.data(), output.data()));
      EXPECT_TRUE(output == test.expected)
          << hwy::TargetName(target) << ", case " << &test - cases().data();
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ResampleImage, LargeAlignedPlanesEqualUnalignedOnes) {
  constexpr int kSide = 224;
  constexpr size_t kValues = size_t{4} * kSide * kSide;
  ByteVector image(size_t{3} * 50 * 40);
  std::ranges::generate(image, std::minstd_rand(4));
  ImageResampleJob job{{image.data(), 150, 3},
                       ResampleAxis::resize(50, kSide, InterpType::linear),
                       ResampleAxis::resize(40, kSide, InterpType::linear),
                       {nullptr, DType::float32, true, true, {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}}};
  const Buffer memory = allocate(Memory::host, (2 * kValues + 1) * sizeof(float));
  auto* aligned = reinterpret_cast<float*>(memory.get());
  for (float* output : {aligned, aligned + kValues + 1}) {
    job.output.data = output;
    resample_image(job);
  }
  EXPECT_TRUE(std::equal(aligned, aligned + kValues, aligned + kValues + 1));
}

TEST(ResampleImage, EmptyOutputsTouchNothing) {
  const ImageResampleJob job{
      {.channels = 3}, ResampleAxis::resize(5, 0, InterpType::linear), ResampleAxis::identity(4)};
  resample_image(job);
  EXPECT_EQ(touched_window(job.x, job.y).width, 0);
  EXPECT_EQ(plan_tiles({&job, 1}, nullptr).tile_count(), 0);
}

TEST(ResampleImages, BodiesEqualTheReferenceOnTheHost) {
  std::vector<Case> all = with_gaussian_cases(cases());
  std::vector<ByteVector> outputs;
  std::vector<ImageResampleJob> jobs;
  for (Case& test : all) {
    test.source.resize((test.source.size() + 15) / 16 * 16);
    test.source.shrink_to_fit();
    uint8_t* output = outputs.emplace_back(test.expected.size(), kPoison).data();
    jobs.push_back(test.bound(test.source.data(), output));
  }
  run_tiles_on_host(jobs);
  for (size_t i = 0; i < all.size(); ++i) EXPECT_TRUE(outputs[i] == all[i].expected) << i;
}

TEST(ResampleImages, EqualsTheReferenceOnTheGpu) {
  SKIP_WITHOUT_GPU();
  const std::vector<Case> all = with_gaussian_cases(cases());
  GpuQueue queue(0);
  queue.activate();
  std::vector<uint8_t*> outputs;
  std::vector<ImageResampleJob> jobs;
  for (const Case& test : all) {
    // An allocation of its own lets compute-sanitizer see any read outside the source.
    const std::shared_ptr<void> source(cuda::allocate_gpu((test.source.size() + 15) / 16 * 16),
                                       cuda::free_gpu);
    queue.hold(source);
    queue.copy(source.get(), test.source.data(), test.source.size());
    outputs.push_back(queue.scratch<uint8_t>(test.expected.size()));
    queue.fill(outputs.back(), kPoison, test.expected.size());
    jobs.push_back(test.bound(static_cast<uint8_t*>(source.get()), outputs.back()));
  }
  resample_images(jobs, queue);
  for (size_t i = 0; i < all.size(); ++i) {
    ByteVector output(all[i].expected.size());
    queue.copy(output.data(), outputs[i], output.size());
    queue.wait();
    EXPECT_TRUE(output == all[i].expected) << "case " << i;
  }
  queue.finish();
}

}  // namespace
}  // namespace feedline::resample
