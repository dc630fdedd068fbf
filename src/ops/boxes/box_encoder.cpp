#include "core/fail.h"
#include "feedline/transfer.h"
#include "kernels/boxes/encode.h"
#include "ops/boxes/boxes.h"
#include "ops/shared/region.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

constexpr const char* kBoxEncoderDoc = R"(Makes SSD's targets: a box and a label for each anchor.

The inputs are float32 boxes (left, top, right, bottom) and their labels. An anchor takes the box
with which it has the largest intersection over union, if that is above `criteria`, and each box
claims its best anchor in any case. The outputs are (centre x, centre y, width, height) and int32
labels. An anchor with no box has the label 0, and its own place, or offsets of 0.)";

EncodedBox four_numbers(const Arg<std::vector<float>>& argument) {
  const std::vector<float>& values = *argument;
  if (values.size() != 4)
    fail_argument("expected `{}` to have 4 values, got {}", argument.name(), values.size());
  return {{values[0], values[1], values[2], values[3]}};
}

class BoxEncoder : public Operator {
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    const auto is_finite = [](float value) { return std::isfinite(value); };
    if (anchors_->empty() || anchors_->size() % 4 != 0 ||
        !std::ranges::all_of(*anchors_, is_finite)) {
      fail_argument("expected `anchors` to have 4 finite numbers for each anchor, got {} values",
                    anchors_->size());
    }
    if (std::ranges::count(*deviations_, 0.0F) > 0 || *scale_ == 0) {
      fail_argument("expected no 0 in `stds` and `scale`, got {} and {}",
                    to_string(Value(*deviations_)), *scale_);
    }
    encoding_ = {nullptr,
                 static_cast<int>(anchors_->size() / 4),
                 checked_share(*criteria_, criteria_.name()),
                 *offset_,
                 *scale_,
                 four_numbers(means_),
                 four_numbers(deviations_)};
  }
  int output_count() const override { return 2; }

  void open(const PipelineSetup& setup) override {
    const int count = encoding_.anchor_count;
    table_ = {{DType::float32, {4, count}}};
    const Buffer buffer = allocate(Memory::host, table_.bytes());
    table_.data = buffer.get();
    table_.owner = buffer;
    for (int i = 0; i < 4 * count; ++i) table_.as<float>()[i % 4 * count + i / 4] = (*anchors_)[i];
    if (device_ == Device::gpu)
      table_ = copy_batch({{table_}, Device::cpu}, Device::gpu, setup.device_id)[0];
    encoding_.anchors = table_.as<float>();
  }

  void plan(const SampleContext& sample) const override {
    const Tensor &boxes = sample.input(), &labels = sample.input(1);
    if (boxes.dtype != DType::float32)
      fail_argument("expected float32 boxes, got {}", to_string(boxes.dtype));
    if (const int64_t count = count_boxes(boxes.shape, 4); labels.shape.volume() != count) {
      fail_data("expected a label for each of {} boxes, got shape {}", count,
                to_string(labels.shape));
    }
    sample.plan_output({DType::float32, {encoding_.anchor_count, 4}});
    sample.plan_output({DType::int32, {encoding_.anchor_count}}, 1);
  }

  void run(const SampleContext& sample) const override { encode_boxes(encoding_, job_of(sample)); }

  void launch(const BatchContext& batch) const override {
    std::vector<BoxEncodingJob> jobs;
    for (const SampleContext& sample : batch.samples()) jobs.push_back(job_of(sample));
    encode_boxes(encoding_, jobs, batch.gpu());
  }

  static BoxEncodingJob job_of(const SampleContext& sample) {
    const Tensor& labels = sample.input(1);
    return {sample.input().as<Corners>(),
            labels.data,
            labels.dtype,
            static_cast<int>(labels.shape.volume()),
            sample.output().as<EncodedBox>(),
            sample.output(1).as<int32_t>()};
  }

  Arg<std::vector<float>> anchors_{this, "anchors", required,
                                   "Left, top, right and bottom of each anchor, in one list."};
  Arg<float> criteria_{this, "criteria", 0.5F,
                       "The intersection over union that a match must exceed."};
  Arg<bool> offset_{
      this, "offset", false,
      "Whether to give each box relative to its anchor: the centre's shift over the anchor's size, "
      "and the logarithm of the ratio of their sizes."};
  Arg<float> scale_{this, "scale", 1, "Multiplies boxes and anchors before offsets are taken."};
  Arg<std::vector<float>> means_{
      this, "means", {0, 0, 0, 0}, "What is subtracted from the offsets."};
  Arg<std::vector<float>> deviations_{this, "stds", {1, 1, 1, 1}, "What they are then divided by."};
  Device device_ = Device::cpu;
  BoxEncoding encoding_{};
  Tensor table_;
};

// Only the logarithms differ between devices.
FEEDLINE_OPERATOR(BoxEncoder,
                  Schema("box_encoder", kBoxEncoderDoc).inputs(2, 2).cpu().gpu().gpu_within(1e-6));

}  // namespace
}  // namespace feedline
