#include "codecs/jpeg/gpu/decoder.h"

#include "codecs/jpeg/gpu/kernels.h"

namespace feedline::jpeg {

std::span<const GpuVerdict> decode_on_gpu(std::span<const GpuJob> jobs, GpuQueue& queue) {
  if (jobs.empty()) return {};
  const std::span images(queue.pinned<gpu::ImagePlan>(jobs.size()), jobs.size());
  gpu::BatchPlan batch{.host_images = images.data(),
                       .images = queue.scratch<gpu::ImagePlan>(jobs.size()),
                       .verdicts = queue.pinned<GpuVerdict>(jobs.size())};
  const auto padded = [](size_t bytes) { return gpu::divide_up<size_t>(bytes, 32) * 32; };
  size_t bytes = 0;
  for (size_t i = 0; i < jobs.size(); ++i) {
    gpu::plan_image(jobs[i], images[i], batch);
    gpu::place_buffers(images[i],
                       [&]<class T>(T*&, size_t count) { bytes += padded(count * sizeof(T)); });
  }
  std::byte* next = queue.scratch<std::byte>(bytes);
  for (gpu::ImagePlan& image : images) {
    gpu::place_buffers(image, [&]<class T>(T*& buffer, size_t count) {
      buffer = reinterpret_cast<T*>(next);
      next += padded(count * sizeof(T));
    });
  }
  for (int tiling = 0; tiling < gpu::kSplitTilings; ++tiling) {
    batch.tiles[tiling] = queue.scratch<gpu::Tile>(batch.tile_count[tiling]);
  }
  gpu::launch_stages(batch, queue.stream());
  return {batch.verdicts, jobs.size()};
}

}  // namespace feedline::jpeg
