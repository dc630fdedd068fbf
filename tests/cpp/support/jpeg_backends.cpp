#include "support/jpeg_backends.h"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "codecs/jpeg/gpu/stages.h"

namespace feedline::jpeg::testing {
namespace {

constexpr uint8_t kPoison = 0xFF;  // As a file's neighbour, it would look like a marker.
constexpr size_t kGuardBytes = 32;

// The team of stages.h as loops. Running backwards shows up any reliance on the threads' order.
template <int kThreads>
struct LoopTeam {
  template <class T>
  using Local = std::array<T, kThreads>;

  bool backwards;

  void each(auto&& body) {
    for (int i = 0; i < kThreads; ++i) body(backwards ? kThreads - 1 - i : i);
  }
  bool any(auto&& body) {
    bool result = false;
    each([&](int t) { result |= body(t); });
    return result;
  }
  auto sum(auto&& body) {
    Local<decltype(body(0))> values;
    each([&](int t) { values[t] = body(t); });
    return scan(values);
  }
  void once(auto&& body) { body(); }
  template <class T>
  T scan(Local<T>& values) {
    T total{};
    for (T& value : values) total = total + std::exchange(value, total);
    return total;
  }
};

// Separate allocations of the exact size, so that ASan sees every stray access.
class HostMemory {
 public:
  template <class T>
  T* take(size_t count) {
    blocks_.emplace_back(count * sizeof(T), kPoison);
    return reinterpret_cast<T*>(blocks_.back().data());
  }

 private:
  std::vector<std::vector<uint8_t>> blocks_;
};

// A request's file and output, each inside a padded copy.
struct Staged {
  Staged(const Request& request, size_t index)
      : header(parse_header(request.file)),
        file_offset(index * 7 % 16),
        pixel_offset(kGuardBytes + index * 3 % 8),
        input(file_offset + request.file.size() + 64, kPoison),
        job{nullptr, nullptr, request.file.size(), request.window, request.type, nullptr} {
    std::ranges::copy(request.file, &input[file_offset]);
    const bool gray = request.type == ImageType::gray ||
                      (request.type == ImageType::any && header.component_count == 1);
    const size_t bytes = size_t{gray ? 1U : 3U} * request.window.width * request.window.height;
    output.assign(pixel_offset + bytes + kGuardBytes, kPoison);
  }

  GpuJob job_at(const uint8_t* input_copy, uint8_t* output_copy) {
    job.header = &header;
    job.file = input_copy + file_offset;
    job.pixels = output_copy + pixel_offset;
    return job;
  }

  Header header;
  size_t file_offset, pixel_offset;
  std::vector<uint8_t> input, output;
  GpuJob job;
};

std::vector<Staged> stage(std::span<const Request> requests) {
  std::vector<Staged> staged;
  for (const Request& request : requests) staged.emplace_back(request, staged.size());
  return staged;
}

std::vector<Outcome> collect(const std::vector<Staged>& staged, const GpuVerdict* verdicts) {
  std::vector<Outcome> outcomes;
  for (const Staged& item : staged) {
    const uint8_t* begin = &item.output[item.pixel_offset];
    const uint8_t* end = &item.output[item.output.size() - kGuardBytes];
    if (std::count(begin - kGuardBytes, begin, kPoison) != kGuardBytes ||
        std::count(end, end + kGuardBytes, kPoison) != kGuardBytes) {
      throw std::logic_error("the decoder wrote outside its window");
    }
    const GpuVerdict verdict = verdicts[outcomes.size()];
    if (verdict != GpuVerdict::ok && verdict != GpuVerdict::decode_on_cpu) {
      throw std::logic_error("the decoder gave no verdict");
    }
    outcomes.push_back(verdict == GpuVerdict::ok ? Outcome({begin, end}) : std::nullopt);
  }
  return outcomes;
}

}  // namespace

std::vector<Outcome> decode_on_host(std::span<const Request> requests) {
  std::vector<Staged> staged = stage(requests);
  HostMemory memory;
  std::vector<gpu::ImagePlan> images(staged.size());
  gpu::BatchPlan batch{.host_images = images.data(),
                       .images = memory.take<gpu::ImagePlan>(images.size()),
                       .verdicts = memory.take<GpuVerdict>(images.size())};
  for (size_t i = 0; i < images.size(); ++i) {
    Staged& item = staged[i];
    gpu::plan_image(item.job_at(item.input.data(), item.output.data()), images[i], batch);
    gpu::place_buffers(images[i],
                       [&]<class T>(T*& buffer, size_t count) { buffer = memory.take<T>(count); });
  }
  for (int tiling = 0; tiling < gpu::kSplitTilings; ++tiling) {
    batch.tiles[tiling] = memory.take<gpu::Tile>(batch.tile_count[tiling]);
  }
  gpu::for_each_stage(batch, [&]<class Stage>(Stage, uint32_t teams) {
    auto* shared = memory.take<typename Stage::Shared>(1);
    for (uint32_t i = 0; i < teams; ++i) {
      LoopTeam<Stage::kThreads> team{.backwards = i % 2 == 1};
      gpu::run_stage<Stage>(team, *shared, batch, teams - 1 - i);
    }
  });
  return collect(staged, batch.verdicts);
}

std::vector<Outcome> decode_on_device(std::span<const Request> requests) {
  std::vector<Staged> staged = stage(requests);
  GpuQueue queue(0);
  queue.activate();
  std::vector<GpuJob> jobs;
  jobs.reserve(staged.size());
  for (Staged& item : staged) {
    jobs.push_back(
        item.job_at(queue.upload<uint8_t>(item.input), queue.upload<uint8_t>(item.output)));
  }
  const std::span<const GpuVerdict> verdicts = decode_on_gpu(jobs, queue);
  for (Staged& item : staged) {
    queue.copy(item.output.data(), item.job.pixels - item.pixel_offset, item.output.size());
  }
  queue.wait();
  return collect(staged, verdicts.data());
}

}  // namespace feedline::jpeg::testing
