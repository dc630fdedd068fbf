// Checks the GPU JPEG decoder against libjpeg-turbo on a folder of files, then times it alone:
// the files are already in GPU memory, and their headers are parsed.
//
//   bench_jpeg_gpu FOLDER [BATCH_SIZE=256] [crop|whole] [SECONDS=1]
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <deque>
#include <filesystem>
#include <fstream>
#include <numeric>
#include <random>
#include <string>
#include <thread>
#include <vector>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "codecs/jpeg/gpu/decoder.h"
#include "core/fail.h"

namespace feedline::jpeg {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

struct File {
  std::string name;
  std::vector<uint8_t> bytes;
  Header header;
};

std::vector<File> read_folder(const std::string& folder) {
  std::vector<File> files;
  int declined = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file()) continue;
    File file{entry.path(), std::vector<uint8_t>(entry.file_size())};
    std::ifstream(entry.path(), std::ios::binary)
        .read(reinterpret_cast<char*>(file.bytes.data()), std::ssize(file.bytes));
    try {
      file.header = parse_header(file.bytes);
    } catch (const Error& error) {
      fmt::print("{}: {}\n", file.name, error.what());
    }
    if (gpu_can_decode(file.header, file.bytes.size(), ImageType::rgb)) {
      files.push_back(std::move(file));
    } else {
      ++declined;
    }
  }
  if (files.empty()) fail_argument("expected JPEG files for the GPU in {}, got none", folder);
  std::ranges::sort(files, {}, &File::name);
  fmt::print("{} files, and {} more that the GPU decoder declines\n", files.size(), declined);
  return files;
}

// The usual training crop: 8 to 100% of the area, and an aspect ratio from 3/4 to 4/3.
Window random_crop(const Header& header, std::mt19937& random) {
  std::uniform_real_distribution<double> unit;
  for (int attempt = 0; attempt < 10; ++attempt) {
    const double area = (0.08 + 0.92 * unit(random)) * header.width * header.height;
    const double aspect = std::pow(4.0 / 3, 2 * unit(random) - 1);
    const int width = static_cast<int>(std::lround(std::sqrt(area * aspect)));
    const int height = static_cast<int>(std::lround(std::sqrt(area / aspect)));
    if (width < 1 || height < 1 || width > header.width || height > header.height) continue;
    return {static_cast<int>(random() % (header.width - width + 1)),
            static_cast<int>(random() % (header.height - height + 1)), width, height};
  }
  return {0, 0, header.width, header.height};
}

size_t window_bytes(const Window& window) { return size_t{3} * window.width * window.height; }

// A stream with a batch of its own, so that streams share nothing in the GPU's cache.
struct Lane {
  Lane(const std::vector<File>& files, size_t first, size_t count, bool crop) {
    queue.activate();
    std::mt19937 random(first);
    for (size_t i = first; i < first + count; ++i) {
      const File& file = *sources.emplace_back(&files[i % files.size()]);
      const Window window = crop ? random_crop(file.header, random)
                                 : Window{0, 0, file.header.width, file.header.height};
      jobs.push_back({&file.header, storage.upload<uint8_t>(file.bytes), file.bytes.size(), window,
                      ImageType::rgb, storage.scratch<uint8_t>(window_bytes(window))});
    }
    storage.wait();
  }

  GpuQueue queue{0}, storage{0};
  std::vector<const File*> sources;
  std::vector<GpuJob> jobs;
};

bool equals_libjpeg(const File& file, const Window& window, const std::vector<uint8_t>& pixels) {
  jpeg_decompress_struct codec;
  jpeg_error_mgr errors;
  codec.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&codec);
  jpeg_mem_src(&codec, file.bytes.data(), file.bytes.size());
  jpeg_read_header(&codec, TRUE);
  codec.out_color_space = JCS_RGB;
  jpeg_start_decompress(&codec);
  std::vector<uint8_t> line(3 * codec.output_width);
  const size_t pitch = 3 * window.width;
  bool equal = true;
  for (int y = -window.y; y < window.height; ++y) {
    JSAMPROW row = line.data();
    jpeg_read_scanlines(&codec, &row, 1);
    if (y >= 0)
      equal &= std::equal(&pixels[y * pitch], &pixels[y * pitch] + pitch, row + 3 * window.x);
  }
  jpeg_destroy_decompress(&codec);
  return equal;
}

// Returns how many images are wrong.
int check(Lane& lane) {
  const size_t before = memory_stats(Memory::gpu).bytes_in_use;
  const std::span<const GpuVerdict> verdicts = decode_on_gpu(lane.jobs, lane.queue);
  const size_t temporaries = memory_stats(Memory::gpu).bytes_in_use - before;
  int fallbacks = 0;
  int wrong = 0;
  for (size_t i = 0; i < lane.jobs.size(); ++i) {
    const GpuJob& job = lane.jobs[i];
    std::vector<uint8_t> pixels(window_bytes(job.window));
    lane.queue.copy(pixels.data(), job.pixels, pixels.size());
    lane.queue.wait();
    if (verdicts[i] != GpuVerdict::ok) {
      ++fallbacks;
    } else if (!equals_libjpeg(*lane.sources[i], job.window, pixels)) {
      fmt::print("{} differs from libjpeg-turbo\n", lane.sources[i]->name);
      ++wrong;
    }
  }
  lane.queue.finish();
  fmt::print("a batch of {}: {} wrong, {} left to the CPU, {} MB of temporaries\n",
             lane.jobs.size(), wrong, fallbacks, temporaries / 1'000'000);
  return wrong;
}

void measure(std::deque<Lane>& lanes, size_t streams, double seconds) {
  std::vector<int> batches(streams);
  std::vector<double> queueing(streams);
  std::vector<std::thread> threads;
  threads.reserve(streams);
  const Clock::time_point start = Clock::now();
  for (size_t i = 0; i < streams; ++i) {
    threads.emplace_back([&, i] {
      lanes[i].queue.activate();
      for (; seconds_since(start) < seconds; ++batches[i]) {
        const Clock::time_point called = Clock::now();
        decode_on_gpu(lanes[i].jobs, lanes[i].queue);
        queueing[i] += seconds_since(called);
        lanes[i].queue.finish();
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  const double elapsed = seconds_since(start);
  const double total = std::accumulate(batches.begin(), batches.end(), 0.0);
  const double images = total * static_cast<double>(lanes[0].jobs.size());
  fmt::print("{} streams: {:7.0f} images/s, {:.3f} ms a batch, {:.2f} us of host time an image\n",
             streams, images / elapsed, 1e3 * elapsed * static_cast<double>(streams) / total,
             1e6 * std::accumulate(queueing.begin(), queueing.end(), 0.0) / images);
}

int run(const std::vector<std::string>& arguments) {
  if (arguments.empty()) fail_argument("expected FOLDER [BATCH_SIZE] [crop|whole] [SECONDS]");
  const std::vector<File> files = read_folder(arguments[0]);
  const size_t batch_size = arguments.size() > 1 ? std::stoul(arguments[1]) : 256;
  const bool crop = arguments.size() < 3 || arguments[2] != "whole";
  const double seconds = arguments.size() > 3 ? std::stod(arguments[3]) : 1;
  std::deque<Lane> lanes;
  for (size_t i = 0; i < 4; ++i) lanes.emplace_back(files, i * batch_size, batch_size, crop);
  if (check(lanes[0]) > 0) return 1;
  if (seconds == 0) return 0;
  for (Lane& lane : lanes) decode_on_gpu(lane.jobs, lane.queue);  // Fills the memory pools.
  for (Lane& lane : lanes) lane.queue.finish();
  for (const size_t streams : {1, 2, 4}) measure(lanes, streams, seconds);
  return 0;
}

}  // namespace
}  // namespace feedline::jpeg

int main(int count, char** arguments) {
  try {
    return feedline::jpeg::run({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
