#include "ops/fusion/image_recipe.h"

namespace feedline {
namespace {

// Edits along one axis. Those before the resampling narrow its input, so that its filter sees
// nothing beyond a crop; those after it choose among its outputs.
class AxisRecipe {
 public:
  explicit AxisRecipe(int extent) : axis_(ResampleAxis::identity(extent)) {}

  int origin() const { return origin_; }
  const ResampleAxis& axis() const { return axis_; }

  void crop(int start, int length) {
    if (is_resampled_) return axis_.crop_output(start, length);
    const bool is_mirrored = axis_.mirror_output;
    origin_ += is_mirrored ? axis_.count - start - length : start;
    axis_ = ResampleAxis::identity(length);
    axis_.mirror_output = is_mirrored;
  }

  void resample(ResampleAxis axis) {
    axis.mirror_input = axis_.mirror_output;
    axis_ = axis;
    is_resampled_ = true;
  }

  void flip(bool flips) { axis_.mirror_output = axis_.mirror_output != flips; }

 private:
  ResampleAxis axis_;
  int origin_ = 0;
  bool is_resampled_ = false;
};

}  // namespace

ImageRecipe::ImageRecipe(int width, int height, int channels, const SampleContext& sample,
                         std::span<const ImageStep* const> steps) {
  AxisRecipe x(width), y(height);
  int input = sample.input_count() - static_cast<int>(steps.size());
  for (const ImageStep* step : steps) {
    const SampleContext own = sample.producer(input++);
    const ImageRole role = step->image_role();
    ImageEdit edit{{0, 0, x.axis().count, y.axis().count}};
    step->describe_edit(own, edit);
    x.crop(edit.crop.x, edit.crop.width);
    y.crop(edit.crop.y, edit.crop.height);
    if (role == ImageRole::resample) {
      x.resample(edit.x);
      y.resample(edit.y);
    }
    x.flip(edit.flip_x);
    y.flip(edit.flip_y);
    if (role == ImageRole::normalize) job_.output = edit.output;
    only_crops_ &= role == ImageRole::view;
  }
  job_.x = x.axis();
  job_.y = y.axis();
  only_crops_ &= !job_.x.mirror_output && !job_.y.mirror_output;

  needed_ = touched_window(job_.x, job_.y);
  job_.source = {nullptr, 0, channels, needed_.x, needed_.y};
  needed_.x += x.origin();
  needed_.y += y.origin();
}

ImageResampleJob ImageRecipe::job(const uint8_t* pixels, int64_t row_stride, void* output) const {
  ImageResampleJob job = job_;
  job.source.pixels = pixels;
  job.source.row_stride = row_stride;
  job.output.data = output;
  return job;
}

}  // namespace feedline
