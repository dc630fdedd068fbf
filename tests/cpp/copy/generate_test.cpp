#include "kernels/generate/generate.h"

#include "gpu_bytes.h"
#include "kernels/generate/distributions.h"
#include "support/gpu.h"

namespace feedline {
namespace {

TEST(Generate, GivesEachElementItsOwnDraw) {
  const RandomStream random(5, 9);
  for (const int count : {0, 1, 2, 7}) {
    std::vector<double> values(8, -1);
    run_generate<Uniform>(
        {reinterpret_cast<std::byte*>(values.data()), DType::float64, count, random, {0, 1, 1}});
    for (int i = 0; i < 8; ++i) {
      EXPECT_EQ(values[i], i < count ? RandomStream::to_unit(random.bits_at(i)) : -1);
    }
  }
}

template <class Distribution>
void expect_equal_devices(const Distribution& distribution) {
  GpuQueue queue(0);
  queue.activate();
  const double tables[] = {-3.5, 0, 2.5, 1e9, 7};
  std::vector<GenerateJob<Distribution>> jobs;
  std::vector<std::vector<std::byte>> expected;
  for (const DType type : kDTypes) {
    for (const int count : {0, 1, 4096, 10001}) {
      std::vector<std::byte>& bytes = expected.emplace_back((count + 1) * sizeof(double));
      std::byte* on_gpu = to_gpu(bytes, queue);
      jobs.push_back({bytes.data(), type, count, RandomStream(jobs.size(), count), distribution,
                      tables + jobs.size() % 2, 4});
      run_generate(jobs.back());
      jobs.back().to = on_gpu;
    }
  }
  launch_generate<Distribution>(jobs, queue);
  for (size_t i = 0; i < jobs.size(); ++i) {
    EXPECT_TRUE(from_gpu(jobs[i].to, expected[i].size(), queue) == expected[i]) << "job " << i;
  }
}

TEST(Generate, GivesTheSameBytesOnBothDevices) {
  SKIP_WITHOUT_GPU();
  expect_equal_devices(Bernoulli{0.3});
  expect_equal_devices(Uniform{-200.1, 700.7, 500});
  expect_equal_devices(Uniform{.choices = 4});
}

}  // namespace
}  // namespace feedline
