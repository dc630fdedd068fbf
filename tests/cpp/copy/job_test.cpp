#include <hwy/targets.h>

#include <ranges>

#include "copy_case.h"
#include "gpu_bytes.h"
#include "kernels/copy/chunk_kernels.h"
#include "support/gpu.h"

namespace feedline {
namespace {

TEST(Copy, MatchesTheReferenceOnEveryVectorTarget) {
  std::mt19937_64 random(1);
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (int i = 0; i < 4000; ++i) {
      const CopyCase one = random_case(random, false);
      std::vector<std::byte> output = one.blank();
      run_copy(one.job_at(one.source.data(), output.data()));
      ASSERT_EQ(one.difference(output), "") << hwy::TargetName(target);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

template <class Bits>
void run_tiles_on_host(const copy::GpuPlan& plan) {
  const auto threads = std::views::iota(0, copy::kBlockThreads);
  for (const copy::Interleaving& job : plan.interleavings) {
    for (int64_t tile = 0; tile < job.tile_count(); ++tile) {
      for (const int thread : threads) job.move<Bits>(tile, thread);
    }
  }
  for (const copy::Transposition& job : plan.transpositions) {
    std::vector<Bits> buffer(copy::kTileBufferWords * sizeof(uint64_t) / sizeof(Bits));
    for (int64_t index = 0; index < job.tile_count(); ++index) {
      const auto tile = job.tile(index);
      for (const int i : threads) copy::TileThread<Bits>(job, tile, i).fill(buffer.data());
      for (const int i : threads) copy::TileThread<Bits>(job, tile, i).drain(buffer.data());
    }
  }
}

void run_on_host(const CopyJob& job, int64_t limit) {
  const copy::GpuPlan all = copy::plan_gpu_copies({&job, 1}, limit);
  copy::dispatch_size(size_of(job.to_type),
                      [&]<class Bits>(std::type_identity<Bits>) { run_tiles_on_host<Bits>(all); });
  for (const copy::ChunkPlan& plan : all.chunks) {
    copy::dispatch_kernel(plan, [&]<class Kernel>(Kernel) {
      for (const copy::ChunkJob& piece : plan.jobs) {
        for (uint32_t index = 0; index < piece.chunk_count; ++index) {
          Kernel::run(piece, plan.channels.data(), index);
        }
      }
    });
  }
}

TEST(Copy, GpuCodeMatchesTheReferenceOnTheHost) {
  std::mt19937_64 random(2);
  for (int i = 0; i < 6000; ++i) {
    const CopyCase one = random_case(random, true);
    std::vector<std::byte> output = one.blank();
    run_on_host(one.job_at(one.source.data(), output.data()), i % 4 == 0 ? 40 : 1 << 30);
    ASSERT_EQ(one.difference(output), "");
  }
}

TEST(Copy, DivisorIsExact) {
  std::mt19937_64 random(3);
  for (int i = 0; i < 200000; ++i) {
    const auto value = static_cast<uint32_t>(1 + (random() >> (34 + random() % 30)));
    const uint32_t number = i % 2 == 0 ? random() >> 33 : INT32_MAX / value * value - i % 4 / 2;
    ASSERT_EQ(Divisor(value).divide(number), number / value) << number << " / " << value;
  }
}

TEST(Copy, GpuMatchesTheReference) {
  SKIP_WITHOUT_GPU();
  GpuQueue queue(0);
  queue.activate();
  std::mt19937_64 random(4);
  for (const int count : {0, 1, 7, 3000}) {
    std::vector<CopyCase> cases(count);
    std::vector<CopyJob> jobs;
    for (CopyCase& one : cases) {
      one = random_case(random, true);
      jobs.push_back(one.job_at(to_gpu(one.source, queue), to_gpu(one.blank(), queue)));
    }
    launch_copies(jobs, queue);
    for (int i = 0; i < count; ++i) {
      const CopyCase& one = cases[i];
      ASSERT_EQ(
          one.difference(from_gpu(jobs[i].to - one.output_offset, one.expected.size(), queue)), "");
    }
    queue.finish();
  }
}

}  // namespace
}  // namespace feedline
