// Runs the stages of the GPU's Fourier transform on the host.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <numbers>
#include <vector>

#include "feedline/random.h"
#include "kernels/signal/fft_stages.h"

namespace feedline::dsp {
namespace {

void run_stages(const SpectrumJob& job, int threads) {
  const FftShape shape(job.plan->points);
  const auto frames = static_cast<int>(job.frames);
  std::vector<Complex> current(job.frames * shape.pitch()), other(current.size());
  const auto on_all_threads = [&](const auto& stage) {
    for (int thread = 0; thread < threads; ++thread) {
      stage(FftWorker{job, shape, job.plan->roots.data(), 0, frames, thread, threads});
    }
  };
  on_all_threads([&](const FftWorker& worker) { worker.load(current.data()); });
  for (int pass = 0, done = 1; pass < shape.passes; done *= shape.radices[pass++]) {
    on_all_threads([&](const FftWorker& worker) {
      worker.pass(shape.radices[pass], done, current.data(), other.data());
    });
    current.swap(other);
  }
  on_all_threads([&](const FftWorker& worker) { worker.store(current.data()); });
}

TEST(GpuFft, AgreesWithTheDefinition) {
  constexpr int kFrames = 3;
  RandomStream random(1, 0);
  for (const int points : {1, 2, 3, 4, 6, 7, 8, 15, 22, 49, 97, 154, 400, 441, 512, 1000}) {
    const FftPlan plan(points, Device::gpu);
    const int bins = points / 2 + 1;
    const bool is_time_major = points % 3 == 1;
    std::vector<float> signal(kFrames * points), spectra(kFrames * bins, -1);
    for (float& value : signal) value = static_cast<float>(random.next_unit() - 0.5);
    const SpectrumJob job{.plan = &plan,
                          .from = signal.data(),
                          .to = spectra.data(),
                          .length = std::ssize(signal),
                          .frames = kFrames,
                          .first = 0,
                          .step = points,
                          .frame_length = points,
                          .is_squared = false,
                          .to_frame_stride = is_time_major ? bins : 1,
                          .to_bin_stride = is_time_major ? 1 : kFrames};
    run_stages(job, points % 4 == 0 ? 256 : 5);
    for (int frame = 0; frame < kFrames; ++frame) {
      for (int bin = 0; bin < bins; ++bin) {
        std::complex<double> sum;
        for (int i = 0; i < points; ++i) {
          sum += double{signal[frame * points + i]} *
                 std::polar(1.0, -2 * std::numbers::pi * bin * i / points);
        }
        ASSERT_NEAR(spectra[frame * job.to_frame_stride + bin * job.to_bin_stride], std::abs(sum),
                    3e-7 * std::sqrt(points))
            << "bin " << bin << " of " << points << " points";
      }
    }
  }
}

}  // namespace
}  // namespace feedline::dsp
