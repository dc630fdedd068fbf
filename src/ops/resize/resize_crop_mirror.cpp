#include "core/fail.h"
#include "ops/resize/resampling_operator.h"
#include "ops/resize/size_arguments.h"
#include "ops/shared/crop_arguments.h"

namespace feedline {
namespace {

constexpr const char* kResizeCropMirrorDoc = R"(Resizes, crops and flips in one pass.

The pixels are those of `resize`, `crop` and `flip` in turn, but only the window is computed. Where
the window reaches beyond the resized image, it shows more of the input, and then repeats its edge.)";

void crop_resized(ResampleAxis& axis, int64_t start, int64_t length) {
  if (axis.input_extent == 0 || length > kMaxResizeExtent) {
    fail_data("expected a window of at most {} on an axis with pixels, got {} on an extent of {}",
              kMaxResizeExtent, length, axis.input_extent);
  }
  if (length <= axis.count)
    return axis.crop_output(static_cast<int>(start), static_cast<int>(length));
  axis.origin += static_cast<double>(start) * axis.scale;
  axis.output_extent = axis.count = static_cast<int>(length);
}

class ResizeCropMirror : public ResamplingOperator {
  void configure(const NodeSetup& setup) override {
    sizes_.configure();
    window_.check(setup);
  }

  ResampleGeometry geometry(const SampleContext& sample, const SpatialShape& shape) const override {
    PerAxis<ResampleAxis> axes = sizes_.axes(sample, shape);
    Shape resized;
    for (int i = 0; i < shape.rank; ++i) resized.push_back(axes[i].count);
    const Region window = window_.region(sample, resized, shape.rank == 2 ? "HW" : "DHW");
    const int mirror = mirror_(sample);
    for (int i = 0; i < shape.rank; ++i) {
      if (window.extent[i] != resized[i]) crop_resized(axes[i], window.anchor[i], window.extent[i]);
      axes[i].mirror_output = (mirror >> (shape.rank - 1 - i) & 1) != 0;
    }
    return {.axes = axes};
  }

  SizeArguments sizes_{this};
  CropArguments window_{this};
  SampleArg<int> mirror_{
      this, "mirror", 0,
      "The sum of 1 to swap left and right, 2 for top and bottom, and 4 for front and back."};
};

FEEDLINE_OPERATOR(ResizeCropMirror, Schema("resize_crop_mirror", kResizeCropMirrorDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
