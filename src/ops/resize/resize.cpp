#include <algorithm>

#include "kernels/copy/dense.h"
#include "ops/resize/resampling_operator.h"
#include "ops/resize/size_arguments.h"

namespace feedline {
namespace {

class Resize : public ResamplingOperator {
 public:
  void configure(const NodeSetup&) override { sizes_.configure(); }
  int output_count() const override { return *save_attrs_ ? 2 : 1; }

  void plan(const SampleContext& sample) const override {
    ResamplingOperator::plan(sample);
    if (*save_attrs_) sample.plan_output({DType::int32, {planned_shape(sample).rank}}, 1);
  }

  void run(const SampleContext& sample) const override {
    ResamplingOperator::run(sample);
    if (!*save_attrs_) return;
    const SpatialShape& shape = planned_shape(sample);
    std::copy_n(shape.extents.begin(), shape.rank, sample.output(1).as<int32_t>());
  }

  void launch(const BatchContext& batch) const override {
    ResamplingOperator::launch(batch);
    if (!*save_attrs_) return;
    std::vector<PerAxis<int>> extents;
    for (const SampleContext& sample : batch.samples()) {
      extents.push_back(planned_shape(sample).extents);
    }
    const PerAxis<int>* on_gpu = batch.gpu().upload<PerAxis<int>>(extents);
    std::vector<ByteCopy> copies;
    for (const SampleContext& sample : batch.samples()) {
      const Tensor& output = sample.output(1);
      copies.push_back({output.data, reinterpret_cast<const std::byte*>(on_gpu++), output.bytes()});
    }
    copy_ranges(copies, batch.gpu());
  }

 private:
  ResampleGeometry geometry(const SampleContext& sample, const SpatialShape& shape) const override {
    return {.axes = sizes_.axes(sample, shape)};
  }

  SizeArguments sizes_{this};
  Arg<bool> save_attrs_{this, "save_attrs", false,
                        "Whether to add a second output: the input's spatial extents, as int32."};
};

FEEDLINE_OPERATOR(Resize, Schema("resize", R"(Resizes images, volumes and sequences of them.

Give the size in one way: `size`, `resize_shorter`, `resize_longer`, or any of `resize_x`,
`resize_y` and `resize_z`. The layout has HW or DHW, after any F or C and before any C. Without a
layout, 2 to 5 axes mean HW, HWC, FHWC and FDHWC. An empty axis stays empty.

For uint8 images that are planar or have up to four channels, the nearest, linear, cubic and
Lanczos filters give Pillow's bytes; an alpha channel is resized like any other. Everything else is
computed in float32. The CPU and the GPU always agree exactly.)")
                              .cpu()
                              .gpu());

}  // namespace
}  // namespace feedline
