// Times our CPU JPEG decoders against libjpeg-turbo's cropped decode, on one thread.
//
//   bench_jpeg_cpu FOLDER [ROUNDS] [crops|whole] [--all-targets]
#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <vector>

#include "codecs/image.h"
#include "codecs/jpeg/cpu/decoder.h"
#include "codecs/jpeg/libjpeg_decoder.h"
#include "codecs/jpeg/progressive/decoder.h"
#include "feedline/error.h"

namespace {

using namespace feedline;

struct Job {
  std::vector<uint8_t> file;
  Window window;
  double ours = INFINITY;
  double libjpeg = INFINITY;
};

// The distribution of torchvision's RandomResizedCrop.
Window random_crop(const ImageInfo& info, std::mt19937& random) {
  using Uniform = std::uniform_real_distribution<>;
  for (int attempt = 0; attempt < 10; ++attempt) {
    const double area = Uniform(0.08, 1)(random) * info.width * info.height;
    const double aspect = std::exp(Uniform(std::log(0.75), -std::log(0.75))(random));
    const int width = std::lround(std::sqrt(area * aspect));
    const int height = std::lround(std::sqrt(area / aspect));
    if (width < 1 || height < 1 || width > info.width || height > info.height) continue;
    const int x = random() % (info.width - width + 1);
    const int y = random() % (info.height - height + 1);
    return {x, y, width, height};
  }
  const int side = std::min(info.width, info.height);
  return {(info.width - side) / 2, (info.height - side) / 2, side, side};
}

std::vector<Job> load_jobs(const std::filesystem::path& folder, bool whole) {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file()) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  std::mt19937 random(1);
  std::vector<Job> jobs;
  for (const auto& path : paths) {
    std::ifstream in(path, std::ios::binary);
    std::vector<uint8_t> file(std::istreambuf_iterator<char>(in), {});
    if (file.size() < 2 || file[0] != 0xFF || file[1] != 0xD8) continue;
    const ImageInfo info = probe_image(file);
    const Window window = whole ? Window{0, 0, info.width, info.height} : random_crop(info, random);
    jobs.push_back({std::move(file), window});
  }
  return jobs;
}

double thread_microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

// Every file is decoded once before any is repeated, so that the branch predictor cannot learn one.
template <class Decode>
void time_round(std::vector<Job>& jobs, double Job::* best, Decode decode) {
  for (Job& job : jobs) {
    const double start = thread_microseconds();
    decode(job);
    job.*best = std::min(job.*best, thread_microseconds() - start);
  }
}

bool compare(std::vector<Job> jobs, int rounds, const char* target) {
  size_t largest = 0;
  for (const Job& job : jobs) {
    largest = std::max(largest, size_t{3} * job.window.width * job.window.height);
  }
  std::vector<uint8_t> got(largest), expected(largest);
  int handed_over = 0;
  int different = 0;
  const auto theirs = [&](const Job& job) {
    jpeg::decode_with_libjpeg(job.file, job.window, 3, expected.data());
  };
  const auto ours = [&](const Job& job) {
    const bool taken = jpeg::cpu::try_decode(job.file, job.window, 3, got.data()) ||
                       jpeg::progressive::try_decode(job.file, job.window, 3, got.data());
    if (!taken) jpeg::decode_with_libjpeg(job.file, job.window, 3, got.data());
    return taken;
  };
  for (const Job& job : jobs) {
    theirs(job);
    handed_over += !ours(job);
    const size_t size = size_t{3} * job.window.width * job.window.height;
    different += !std::ranges::equal(std::span(got).first(size), std::span(expected).first(size));
  }
  for (int round = 0; round < rounds; ++round) {
    time_round(jobs, &Job::libjpeg, theirs);
    time_round(jobs, &Job::ours, ours);
  }
  double our_time = 0;
  double their_time = 0;
  for (const Job& job : jobs) {
    our_time += job.ours / jobs.size();
    their_time += job.libjpeg / jobs.size();
  }
  fmt::print("{}: {:.0f} us an image, libjpeg-turbo {:.0f} us, {:.2f} times ", target, our_time,
             their_time, their_time / our_time);
  fmt::print("({} files, {} handed over, {} different)\n", jobs.size(), handed_over, different);
  return different == 0;
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.empty()) {
    fmt::print("usage: bench_jpeg_cpu FOLDER [ROUNDS] [crops|whole] [--all-targets]\n");
    return 2;
  }
  const auto has = [&](const char* word) { return std::ranges::count(arguments, word) > 0; };
  const int rounds = arguments.size() > 1 ? std::stoi(arguments[1]) : 5;
  const std::vector<Job> jobs = load_jobs(arguments[0], has("whole"));
  bool same = true;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    same &= compare(jobs, rounds, hwy::TargetName(target));
    if (!has("--all-targets")) break;
  }
  return same ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
