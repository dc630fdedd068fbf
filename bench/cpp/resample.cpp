// Times the resampling kernels on the CPU, and on a GPU if there is one.
// Usage: bench_resample [cpu|gpu] [part of a workload's name]
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <ctime>
#include <random>
#include <string_view>
#include <vector>

#include "kernels/resample/image.h"
#include "kernels/resample/tensor.h"

namespace feedline {
namespace {

constexpr int kSide = 224;
constexpr int kChannels = 3;
constexpr size_t kOutputValues = size_t{kSide} * kSide * kChannels;

enum class Geometry : int8_t { random_crop, whole, crop_only };

/// `general` goes through the float path, to unnormalized floats.
enum class Result : int8_t { normalized, bytes, general };

struct Workload {
  std::string_view name;
  int width, height, batch_size;
  Geometry geometry;
  InterpType filter = InterpType::linear;
  Result result = Result::normalized;

  size_t image_bytes() const { return size_t{kChannels} * width * height; }
};

constexpr Workload kWorkloads[] = {
    {"random crop, linear", 500, 375, 256, Geometry::random_crop},
    {"random crop, to uint8", 500, 375, 256, Geometry::random_crop, InterpType::linear,
     Result::bytes},
    {"random crop, in float", 500, 375, 256, Geometry::random_crop, InterpType::linear,
     Result::general},
    {"random crop, cubic", 500, 375, 256, Geometry::random_crop, InterpType::cubic},
    {"random crop, Lanczos", 500, 375, 256, Geometry::random_crop, InterpType::lanczos3},
    {"crop only", 500, 375, 256, Geometry::crop_only},
    {"1 megapixel, linear", 1200, 900, 64, Geometry::whole},
    {"3 megapixels, linear", 2000, 1500, 64, Geometry::whole},
    {"12 megapixels, linear", 4000, 3000, 16, Geometry::whole},
    {"12 megapixels, Lanczos", 4000, 3000, 16, Geometry::whole, InterpType::lanczos3},
};

Window draw_window(const Workload& workload, std::mt19937& random) {
  if (workload.geometry == Geometry::whole) return {0, 0, workload.width, workload.height};
  std::uniform_real_distribution<double> area(0.08, 1), log_ratio(-0.2877, 0.2877);
  int width = kSide, height = kSide;
  while (workload.geometry == Geometry::random_crop) {
    const double pixels = area(random) * workload.width * workload.height;
    const double ratio = std::exp(log_ratio(random));
    width = static_cast<int>(std::sqrt(pixels * ratio));
    height = static_cast<int>(std::sqrt(pixels / ratio));
    if (width <= workload.width && height <= workload.height) break;
  }
  return {static_cast<int>(random() % (workload.width - width + 1)),
          static_cast<int>(random() % (workload.height - height + 1)), width, height};
}

/// Image `i` is at `images + i * image_step`.
std::vector<ImageResampleJob> make_jobs(const Workload& workload, const uint8_t* images,
                                        size_t image_step, std::byte* outputs, DType float_type) {
  std::mt19937 random(1);
  std::vector<ImageResampleJob> jobs(workload.batch_size);
  for (size_t i = 0; i < jobs.size(); ++i) {
    ImageResampleJob& job = jobs[i];
    const Window window = draw_window(workload, random);
    const int64_t stride = int64_t{workload.width} * kChannels;
    job.source = {images + i * image_step + window.y * stride + window.x * kChannels, stride,
                  kChannels};
    job.x = ResampleAxis::resize(window.width, kSide, workload.filter);
    job.y = ResampleAxis::resize(window.height, kSide, workload.filter);
    job.x.mirror_output = i % 2 == 1;
    if (workload.result != Result::bytes) job.output = {.type = float_type, .planar = true};
    std::ranges::fill(job.output.normalization, ChannelNormalization{120, 1.F / 58, 0});
    job.output.data = outputs + i * kOutputValues * size_of(job.output.type);
  }
  return jobs;
}

TensorResampleJob as_tensor_job(const ImageResampleJob& job) {
  return {.input = job.source.pixels,
          .output = job.output.data,
          .input_type = DType::uint8,
          .output_type = job.output.type,
          .channels = kChannels,
          .axes = {ResampleAxis::identity(1), job.y, job.x},
          .input_strides = {0, 0, job.source.row_stride}};
}

std::vector<uint8_t> noise(size_t bytes) {
  std::minstd_rand random(2);
  std::vector<uint8_t> result(bytes);
  for (uint8_t& byte : result) byte = random() >> 8;
  return result;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double thread_microseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1e6 + now.tv_nsec / 1e3;
}

double wall_microseconds() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::micro>(now).count();
}

/// One source serves every job, as a decoder leaves its pixels in the cache; the outputs are cold.
void time_cpu(const Workload& workload) {
  const std::vector<uint8_t> image = noise(workload.image_bytes());
  const Buffer outputs = allocate(Memory::host, workload.batch_size * kOutputValues * 4);
  const auto jobs = make_jobs(workload, image.data(), 0, outputs.get(), DType::float32);
  std::vector<double> times;
  for (int round = 0; round < 7; ++round) {
    const double start = thread_microseconds();
    for (const ImageResampleJob& job : jobs) {
      if (workload.result == Result::general) {
        resample_tensor(as_tensor_job(job));
      } else {
        resample_image(job);
      }
    }
    times.push_back((thread_microseconds() - start) / jobs.size());
  }
  fmt::print("cpu  {:24} {:9.1f} us an image\n", workload.name, median(times));
}

/// Batches follow each other on one stream, with their uploads and tables.
void time_gpu(const Workload& workload, GpuQueue& queue) {
  constexpr int kBatches = 10;
  const std::vector<uint8_t> image = noise(workload.image_bytes());
  const Buffer images = allocate(Memory::gpu, workload.batch_size * image.size());
  const Buffer outputs = allocate(Memory::gpu, workload.batch_size * kOutputValues * 2);
  for (int i = 0; i < workload.batch_size; ++i) {
    queue.copy(images.get() + i * image.size(), image.data(), image.size());
  }
  const auto jobs = make_jobs(workload, reinterpret_cast<uint8_t*>(images.get()), image.size(),
                              outputs.get(), DType::float16);
  std::vector<TensorResampleJob> tensor_jobs(jobs.size());
  std::ranges::transform(jobs, tensor_jobs.begin(), as_tensor_job);
  std::vector<double> times, host_times;
  for (int round = 0; round < 7; ++round) {
    queue.finish();
    const double start = wall_microseconds();
    for (int batch = 0; batch < kBatches; ++batch) {
      if (workload.result == Result::general) {
        resample_tensors(tensor_jobs, queue);
      } else {
        resample_images(jobs, queue);
      }
    }
    host_times.push_back((wall_microseconds() - start) / kBatches / jobs.size());
    cuda::synchronize_stream(queue.stream());
    times.push_back((wall_microseconds() - start) / kBatches);
  }
  queue.finish();
  fmt::print("gpu  {:24} {:9.1f} us a batch of {}, and {:.2f} us of host time an image\n",
             workload.name, median(times), jobs.size(), median(host_times));
}

}  // namespace
}  // namespace feedline

int main(int argc, char** argv) {
  using namespace feedline;
  const std::string_view device = argc > 1 ? argv[1] : "";
  const std::string_view name = argc > 2 ? argv[2] : "";
  for (const Workload& workload : kWorkloads) {
    if (workload.name.find(name) == std::string_view::npos) continue;
    if (device != "gpu") time_cpu(workload);
    if (device != "cpu" && gpu_count() > 0) {
      GpuQueue queue(0);
      queue.activate();
      time_gpu(workload, queue);
    }
  }
}
