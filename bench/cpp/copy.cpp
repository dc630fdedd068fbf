// Times the copy engine on the copies that pipelines make most, against a plain copy of memory.
//
//   bench_copy [cpu|gpu]

#include <fmt/core.h>

#include <chrono>
#include <random>

#include "kernels/copy/dense.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

struct Case {
  const char* name;
  DType from, to;
  void (*describe)(View&);
};

void crop(View& view) { view.select({{0, 5, 0}, {view.shape()[0], view.shape()[1] - 5, 3}}); }
void pad(View& view) {
  view.select({{-16, -16, 0}, {view.shape()[0] + 32, view.shape()[1] + 32, 3}});
  view.fill = {1, 2, 3};
}
void mirror(View& view) { view.reverse(1); }
void normalized(View& view) {
  mirror(view);
  view.normalization = {{124, 0.017F, 0}, {116, 0.018F, 0}, {104, 0.016F, 0}};
}
void planar(View& view) {
  normalized(view);
  view.permute("CHW");
}
void four_channels(View& view) {
  normalized(view);
  view.axes[2].extent = 4;
  view.normalization.emplace_back();
}

constexpr DType kU8 = DType::uint8, kF16 = DType::float16, kF32 = DType::float32;
constexpr Case kCases[] = {
    {"copy", kU8, kU8, [](View&) {}},
    {"crop", kU8, kU8, crop},
    {"pad", kU8, kU8, pad},
    {"mirror", kU8, kU8, mirror},
    {"mirror", kF32, kF32, mirror},
    {"to CHW", kU8, kU8, [](View& view) { view.permute("CHW"); }},
    {"cast", kU8, kF32, [](View&) {}},
    {"cast", kF32, kU8, [](View&) {}},
    {"cast", kF32, kF16, [](View&) {}},
    {"cast", DType::int32, DType::int64, [](View&) {}},
    {"normalize CHW", kU8, kF32, planar},
    {"normalize CHW", kU8, kF16, planar},
    {"normalize HWC", kU8, kF32, normalized},
    {"normalize HWC", kU8, kF16, normalized},
    {"normalize HWC4", kU8, kF16, four_channels},
};

// Enough for a square image of three channels in any type.
constexpr size_t sample_bytes(size_t side) { return side * side * 3 * 8; }

template <class Body>
double best_seconds(int runs, const Body& body) {
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    body();
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return best.count();
}

// `time(jobs)` gives the seconds for one pass over the jobs.
template <class Time>
void run_cases(std::byte* from, std::byte* to, int side, int batch, const Time& time) {
  for (const Case& one : kCases) {
    Tensor input{{one.from, {side, side, 3}, "HWC"}};
    View view;
    view.reset(input);
    view.dtype = one.to;
    one.describe(view);
    const size_t output_bytes = view.shape().volume() * size_of(one.to);
    std::vector<CopyJob> jobs;
    for (int i = 0; i < batch; ++i) {
      input.data = from + i * input.bytes();
      jobs.push_back(view.job(input, to + i * output_bytes));
    }
    const double seconds = time(jobs) / batch;
    fmt::print("{:15} {:>8} {:>8} {:9.3f} us/image {:7.1f} GB/s\n", one.name, to_string(one.from),
               to_string(one.to), seconds * 1e6,
               static_cast<double>(input.bytes() + output_bytes) / seconds / 1e9);
  }
}

std::vector<std::byte> random_sample(int side) {
  std::mt19937 random(1);
  std::vector<std::byte> bytes(sample_bytes(side));
  // As floats, these are neither subnormal nor NaN.
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(56 + random() % 16);
  return bytes;
}

void bench_cpu() {
  constexpr int kSide = 224;
  std::vector<std::byte> from = random_sample(kSide), to(from.size());
  run_cases(from.data(), to.data(), kSide, 1, [](const std::vector<CopyJob>& jobs) {
    return best_seconds(300, [&] { run_copy(jobs[0]); });
  });
}

void bench_gpu() {
  // Larger than the GPU's cache, and than the host's time to queue a batch.
  constexpr int kSide = 720, kBatch = 256, kRepeats = 10;
  constexpr size_t kSampleBytes = sample_bytes(kSide);
  GpuQueue queue(0);
  queue.activate();
  const Buffer from = allocate(Memory::gpu, kBatch * kSampleBytes, 0);
  const Buffer to = allocate(Memory::gpu, kBatch * kSampleBytes, 0);
  const std::byte* sample = queue.upload<std::byte>(random_sample(kSide));
  for (int i = 0; i < kBatch; ++i) queue.copy(from.get() + i * kSampleBytes, sample, kSampleBytes);
  const auto time = [&](const auto& launch) {
    return best_seconds(4,
                        [&] {
                          for (int i = 0; i < kRepeats; ++i) launch();
                          queue.finish();
                        }) /
           kRepeats;
  };

  constexpr size_t kBytes = size_t{kSide} * kSide * 3;
  const auto report = [](const char* name, double seconds) {
    fmt::print("{:52} {:7.1f} GB/s\n", name, 2.0 * kBatch * kBytes / seconds / 1e9);
  };
  report("cudaMemcpyAsync", time([&] { queue.copy(to.get(), from.get(), kBatch * kBytes); }));
  for (const size_t skew : {0, 3}) {
    std::vector<ByteCopy> ranges(kBatch);
    for (size_t i = 0; i < kBatch; ++i) {
      ranges[i] = {to.get() + i * kBytes, from.get() + i * kBytes + skew, kBytes};
    }
    report(skew == 0 ? "copy_ranges" : "copy_ranges, misaligned",
           time([&] { copy_ranges(ranges, queue); }));
  }
  run_cases(from.get(), to.get(), kSide, kBatch, [&](const std::vector<CopyJob>& jobs) {
    return time([&] { launch_copies(jobs, queue); });
  });
}

}  // namespace
}  // namespace feedline

int main(int count, char** arguments) {
  if (count > 1 && std::string_view(arguments[1]) == "gpu") {
    feedline::bench_gpu();
  } else {
    feedline::bench_cpu();
  }
}
