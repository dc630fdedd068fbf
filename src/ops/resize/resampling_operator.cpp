#include "ops/resize/resampling_operator.h"

#include "core/fail.h"

namespace feedline {
namespace {

struct Plan {
  SpatialShape shape;
  ResampleGeometry geometry;
};

TensorResampleJob tensor_job(const SampleContext& sample) {
  const auto& [shape, geometry] = sample.state<Plan>();
  const Tensor& input = sample.input();
  const Tensor& output = sample.output();
  TensorResampleJob job{.output = output.data,
                        .input_type = input.dtype,
                        .output_type = output.dtype,
                        .outer = shape.outer,
                        .channels = shape.channels};
  job.axes.fill(ResampleAxis::identity(1));
  int64_t stride = shape.channels;
  int64_t crop_offset = 0;
  for (int slot = kMaxResampledAxes - 1, axis = shape.rank - 1; slot >= 0; --slot, --axis) {
    if (axis >= 0) {
      job.axes[slot] = geometry.axes[axis];
      crop_offset += geometry.crop_start[axis] * stride;
      stride *= shape.extents[axis];
    }
    job.input_strides[slot] = stride;
  }
  job.input = input.data + crop_offset * size_of(input.dtype);
  return job;
}

/// Hands a sample to the 8-bit kernel, a frame or plane at a time, or else to the general one.
template <class OnImage, class OnTensor>
void make_jobs(const SampleContext& sample, const OnImage& on_image, const OnTensor& on_tensor) {
  if (sample.output().bytes() == 0) return;
  const TensorResampleJob whole = tensor_job(sample);
  if (whole.output_type != DType::uint8 || whole.channels > kMaxImageChannels ||
      sample.state<Plan>().shape.rank != 2) {
    on_tensor(whole);
    return;
  }
  const auto& [depth, y, x] = whole.axes;
  const int channels = static_cast<int>(whole.channels);
  for (int64_t image = 0; image < whole.outer; ++image) {
    const auto* from = static_cast<const uint8_t*>(whole.input) + image * whole.input_strides[0];
    auto* to = static_cast<uint8_t*>(whole.output) + image * y.count * x.count * channels;
    on_image(ImageResampleJob{{from, whole.input_strides[2], channels}, x, y, {to}});
  }
}

}  // namespace

void ResamplingOperator::plan(const SampleContext& sample) const {
  const Tensor& input = sample.input();
  if (!can_resample(input.dtype)) {
    fail_argument("expected 8-bit or 16-bit integers, 16-bit floats or float32, got {}",
                  to_string(input.dtype));
  }
  TensorDesc output{dtype_.value_or(input.dtype), input.shape};
  if (output.dtype != input.dtype && output.dtype != DType::float32) {
    fail_argument("expected `dtype` to be float32 or the input's type ({}), got {}",
                  to_string(input.dtype), to_string(output.dtype));
  }

  Plan& plan = sample.state<Plan>();
  plan.shape = spatial_shape(sample);
  output.layout = plan.shape.layout;
  plan.geometry = geometry(sample, plan.shape);
  for (int axis = 0; axis < plan.shape.rank; ++axis) {
    filters_.choose(sample, plan.geometry.axes[axis]);
    output.shape[plan.shape.first_axis + axis] = plan.geometry.axes[axis].count;
  }
  sample.plan_output(output);
}

void ResamplingOperator::run(const SampleContext& sample) const {
  make_jobs(sample, resample_image, resample_tensor);
}

void ResamplingOperator::launch(const BatchContext& batch) const {
  std::vector<ImageResampleJob> images;
  std::vector<TensorResampleJob> tensors;
  images.reserve(batch.samples().size());
  for (const SampleContext& sample : batch.samples()) {
    make_jobs(
        sample, [&](const ImageResampleJob& job) { images.push_back(job); },
        [&](const TensorResampleJob& job) { tensors.push_back(job); });
  }
  resample_images(images, batch.gpu());
  resample_tensors(tensors, batch.gpu());
}

ImageRole ResamplingOperator::image_role() const {
  const bool stays_8_bit = dtype_.value_or(DType::uint8) == DType::uint8;
  return stays_8_bit && output_count() == 1 ? ImageRole::resample : ImageRole::none;
}

void ResamplingOperator::describe_edit(const SampleContext& sample, ImageEdit& edit) const {
  const auto& [crop_start, axes] = sample.state<Plan>().geometry;
  edit.y = axes[0];
  edit.x = axes[1];
  edit.crop = {crop_start[1], crop_start[0], edit.x.input_extent, edit.y.input_extent};
}

const SpatialShape& ResamplingOperator::planned_shape(const SampleContext& sample) {
  return sample.state<Plan>().shape;
}

}  // namespace feedline
