#include "ops/video/clip.h"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "kernels/resample/image.h"
#include "kernels/resample/tensor.h"

namespace feedline {
namespace {

constexpr int kClipChannels = 3;

size_t padded_plane_bytes(const video::Picture::Plane& plane) {
  constexpr size_t kAlignment = 64;
  return (plane.bytes + kAlignment - 1) / kAlignment * kAlignment;
}

// Points the planes into a block, one after another.
void place_planes(video::Picture& picture, const std::byte* block) {
  for (video::Picture::Plane& plane : picture.planes) {
    plane.data = block;
    block += padded_plane_bytes(plane);
  }
}

ImageResampleJob frame_image_job(const Clip::Resize& resize, const std::byte* from, std::byte* to) {
  const int64_t row_stride = int64_t{resize.x.input_extent} * kClipChannels;
  return {{reinterpret_cast<const uint8_t*>(from), row_stride, kClipChannels},
          resize.x,
          resize.y,
          {to}};
}

TensorResampleJob frames_tensor_job(const Clip::Resize& resize, int64_t frames,
                                    const std::byte* from, std::byte* to) {
  const int64_t row = int64_t{resize.x.input_extent} * kClipChannels;
  const int64_t frame = row * resize.y.input_extent;
  return {.input = from,
          .output = to,
          .outer = frames,
          .channels = kClipChannels,
          .axes = {ResampleAxis::identity(1), resize.y, resize.x},
          .input_strides = {frame, frame, row}};
}

}  // namespace

TensorDesc Clip::Plan::decoded() const {
  return {format.is_float ? DType::float32 : DType::uint8,
          {std::ssize(frames), index->upright_height(), index->upright_width(), kClipChannels},
          "FHWC"};
}

void Clip::plan(Plan plan, const SampleContext& sample) {
  plan_ = std::move(plan);
  kept_.clear();
  TensorDesc output = plan_.decoded();
  if (plan_.resize) {
    output.shape[1] = plan_.resize->y.count;
    output.shape[2] = plan_.resize->x.count;
  }
  sample.plan_output(output);
  distinct_ = plan_.frames;
  std::erase(distinct_, kFillFrame);
  std::ranges::sort(distinct_);
  distinct_.erase(std::unique(distinct_.begin(), distinct_.end()), distinct_.end());
}

size_t Clip::decoded_frame_bytes() const {
  return plan_.format.pixel_bytes() * plan_.index->width * plan_.index->height;
}

video::ColorJob Clip::job_for(const video::Picture* picture, std::byte* output) const {
  const video::VideoIndex& index = *plan_.index;
  if (picture != nullptr) return picture_job(*picture, index.orientation, plan_.format, output);
  return fill_job(index.upright_width(), index.upright_height(), plan_.fill, plan_.format, output);
}

void Clip::resize_on_cpu(const std::byte* from, std::byte* to) const {
  if (plan_.format.is_float) {
    resample_tensor(frames_tensor_job(*plan_.resize, 1, from, to));
  } else {
    resample_image(frame_image_job(*plan_.resize, from, to));
  }
}

void Clip::run(video::VideoStream& stream, const SampleContext& sample) const {
  const Tensor& output = sample.output();
  if (output.bytes() == 0) return;
  const std::vector<int>& frames = plan_.frames;
  const size_t frame_bytes = output.bytes() / frames.size();
  const Buffer whole = plan_.resize ? allocate(Memory::host, decoded_frame_bytes()) : nullptr;
  std::vector<size_t> places(frames.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::sort(places, {}, [&](size_t place) { return frames[place]; });

  auto place = places.begin();
  const auto put = [&](int frame, const video::Picture* picture) {
    std::byte* const first = output.data + *place * frame_bytes;
    convert_color(job_for(picture, whole ? whole.get() : first));
    if (whole) resize_on_cpu(whole.get(), first);
    for (++place; place != places.end() && frames[*place] == frame; ++place) {
      std::memcpy(output.data + *place * frame_bytes, first, frame_bytes);
    }
  };
  if (frames[*place] == kFillFrame) put(kFillFrame, nullptr);
  stream.decode(*plan_.index, distinct_,
                [&](int frame, const video::Picture& picture) { put(frame, &picture); });
}

void Clip::prepare(video::VideoStream& stream, const SampleContext& sample, int gpu) {
  if (sample.output().bytes() == 0) return;
  const cuda::DeviceScope scope(gpu);
  std::vector<Kept> all;
  stream.decode(*plan_.index, distinct_, [&](int, const video::Picture& picture) {
    size_t bytes = 0;
    for (const auto& plane : picture.planes) bytes += padded_plane_bytes(plane);
    Kept& kept = all.emplace_back(picture);
    if (picture.stream != nullptr) kept.on_gpu = allocate(Memory::gpu, bytes, gpu);
    kept.block = {kept.on_gpu ? kept.on_gpu.get() : sample.temporary(Memory::pinned, bytes), bytes};
    std::byte* to = kept.block.data();
    for (const auto& plane : picture.planes) {
      if (plane.bytes == 0) continue;
      if (kept.on_gpu) {
        cuda::copy_async(to, plane.data, plane.bytes, picture.stream);
      } else {
        std::memcpy(to, plane.data, plane.bytes);
      }
      to += padded_plane_bytes(plane);
    }
    if (kept.on_gpu) cuda::synchronize_stream(picture.stream);
  });
  if (std::ranges::any_of(all, [](const Kept& kept) { return !kept.on_gpu; })) {
    sample.note_cpu_fallback();
  }
  kept_ = std::move(all);
}

void Clip::resize_on_gpu(const std::byte* from, const Tensor& output, GpuQueue& queue) const {
  const size_t count = plan_.frames.size();
  if (plan_.format.is_float) {
    const TensorResampleJob job =
        frames_tensor_job(*plan_.resize, static_cast<int64_t>(count), from, output.data);
    resample_tensors({&job, 1}, queue);
    return;
  }
  std::vector<ImageResampleJob> jobs;
  jobs.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    jobs.push_back(frame_image_job(*plan_.resize, from + i * decoded_frame_bytes(),
                                   output.data + i * (output.bytes() / count)));
  }
  resample_images(jobs, queue);
}

void Clip::launch(const SampleContext& sample, GpuQueue& queue) {
  const Tensor& output = sample.output();
  if (output.bytes() == 0) return;
  queue.with_own_scratch([&] {
    for (Kept& kept : kept_) {
      std::byte* block = kept.block.data();
      if (kept.picture.stream == nullptr) {
        block = queue.scratch<std::byte>(kept.block.size());
        queue.copy(block, kept.block.data(), kept.block.size());
      }
      if (kept.on_gpu) queue.hold(std::move(kept.on_gpu));
      place_planes(kept.picture, block);
    }
    const size_t frame_bytes = decoded_frame_bytes();
    std::byte* const whole =
        plan_.resize ? queue.scratch<std::byte>(plan_.frames.size() * frame_bytes + kBufferSlack)
                     : output.data;
    std::vector<video::ColorJob> jobs;
    jobs.reserve(plan_.frames.size());
    for (const int frame : plan_.frames) {
      const auto at = std::ranges::lower_bound(distinct_, frame) - distinct_.begin();
      jobs.push_back(job_for(frame == kFillFrame ? nullptr : &kept_[at].picture,
                             whole + jobs.size() * frame_bytes));
    }
    convert_colors(jobs, queue);
    if (plan_.resize) resize_on_gpu(whole, output, queue);
  });
}

}  // namespace feedline
