#include "codecs/jpeg/gpu/kernels.h"

#include "codecs/jpeg/gpu/stages.h"

namespace feedline::jpeg::gpu {
namespace {

template <class T>
__device__ __forceinline__ T shuffle_up(T value, int distance) {
  std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t> bits;
  static_assert(sizeof(bits) == sizeof(T));
  memcpy(&bits, &value, sizeof(T));
  bits = __shfl_up_sync(0xFFFFFFFF, bits, distance);
  memcpy(&value, &bits, sizeof(T));
  return value;
}

// The team of stages.h as a thread block.
template <int kThreads>
struct BlockTeam {
  template <class T>
  struct Local {
    T value;
    __device__ T& operator[](int) { return value; }
  };

  template <class Body>
  __device__ __forceinline__ void each(Body&& body) {
    body(thread());
    __syncthreads();
  }

  template <class Body>
  __device__ __forceinline__ bool any(Body&& body) {
    return __syncthreads_or(body(thread()));
  }

  template <class Body>
  __device__ __forceinline__ auto sum(Body&& body) {
    Local<decltype(body(0))> values{body(thread())};
    return scan(values);
  }

  template <class Body>
  __device__ __forceinline__ void once(Body&& body) {
    if (thread() == 0) body();
  }

  template <class T>
  __device__ __forceinline__ T scan(Local<T>& values) {
    constexpr int kWarps = kThreads / 32;
    __shared__ uint64_t storage[kWarps];
    T* warp_totals = reinterpret_cast<T*>(storage);
    const int lane = thread() % 32;
    const int warp = thread() / 32;
    T through_mine = values.value;
#pragma unroll
    for (int distance = 1; distance < 32; distance *= 2) {
      const T earlier = shuffle_up(through_mine, distance);
      if (lane >= distance) through_mine = earlier + through_mine;
    }
    if (lane == 31) warp_totals[warp] = through_mine;
    const T before_mine = shuffle_up(through_mine, 1);
    __syncthreads();
    T total{};
#pragma unroll
    for (int i = 0; i < kWarps; ++i) {
      if (i == warp) values.value = total;
      total = total + warp_totals[i];
    }
    if (lane > 0) values.value = values.value + before_mine;
    __syncthreads();
    return total;
  }

 private:
  static __device__ int thread() { return threadIdx.x; }
};

// Limits the registers. The last two stages gain more from the extra warps than they lose by
// spilling a few.
template <class Stage>
constexpr int kResidentTeams =
    std::is_same_v<Stage, DecodeBlocks> || std::is_same_v<Stage, WritePixels> ? 7 : 4;

template <class Stage>
__global__ void __launch_bounds__(Stage::kThreads, kResidentTeams<Stage>)
    jpeg_stage(const __grid_constant__ BatchPlan batch) {
  using Shared = typename Stage::Shared;
  __shared__ alignas(Shared) char memory[sizeof(Shared)];
  BlockTeam<Stage::kThreads> team;
  run_stage<Stage>(team, reinterpret_cast<Shared&>(memory), batch, blockIdx.x);
}

}  // namespace

void launch_stages(const BatchPlan& batch, StreamHandle stream) {
  for_each_stage(batch, [&]<class Stage>(Stage, uint32_t teams) {
    jpeg_stage<Stage><<<teams, Stage::kThreads, 0, static_cast<cudaStream_t>(stream)>>>(batch);
    cuda::check_launch("JPEG decoding");
  });
}

}  // namespace feedline::jpeg::gpu
