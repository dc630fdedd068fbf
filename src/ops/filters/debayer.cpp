#include "kernels/filter/debayer.h"

#include "core/fail.h"
#include "ops/color/frame_operator.h"

namespace feedline {
namespace {

constexpr const char* kDebayerDoc = R"(Makes RGB images from the mosaics of Bayer sensors.

The input is uint8 or uint16, with one channel and an even height and width: HW, HWC, FHW or FHWC.
Every algorithm runs on both devices.)";

using filter::Demosaic;

Demosaic demosaic_named(const std::string& name) {
  if (name == "bilinear_ocv") return Demosaic::bilinear;
  if (name == "edgeaware_ocv") return Demosaic::edge_aware;
  if (name == "vng_ocv") return Demosaic::gradients;
  if (name == "gray_ocv") return Demosaic::gray;
  if (name == "default_npp") return Demosaic::chroma_guided;
  fail_argument(
      "expected `algorithm` to be bilinear_ocv, edgeaware_ocv, vng_ocv, gray_ocv or default_npp, "
      "got \"{}\"",
      name);
}

class Debayer : public FrameOperator<std::array<int, 2>, filter::DebayerJob, filter::run_debayer,
                                     filter::launch_debayers> {
  void configure(const NodeSetup&) override { how_ = demosaic_named(*algorithm_); }

  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    const Tensor& input = sample.input();
    if (input.dtype != DType::uint8 && input.dtype != DType::uint16) {
      fail_argument("expected uint8 or uint16, got {}", to_string(input.dtype));
    }
    require_channels(input, shape, 1);
    if (shape.rank != 2 || shape.has_planar_channels || shape.height % 2 + shape.width % 2 != 0) {
      fail_argument(
          "expected HW, HWC, FHW or FHWC with an even height and width, got shape {} and layout "
          "\"{}\"",
          to_string(input.shape), shape.layout.view());
    }
    const int channels = how_ == Demosaic::gray ? 1 : 3;
    if (shape.first_axis == 0) return {input.dtype, {shape.height, shape.width, channels}, "HWC"};
    return {input.dtype, {shape.frames, shape.height, shape.width, channels}, "FHWC"};
  }

  std::array<int, 2> settings_for(const SampleFrame& frame) const override {
    const std::vector<int> position = frame(blue_position_);
    if (position.size() != 2) {
      fail_argument("expected `blue_position` to have 2 values, got {}", position.size());
    }
    if (((position[0] | position[1]) & ~1) != 0) {
      fail_argument("expected `blue_position` to hold 0 or 1, got ({}, {})", position[0],
                    position[1]);
    }
    return {position[0], position[1]};
  }

  void add_jobs(const SampleFrame& frame, const std::array<int, 2>& position,
                std::vector<filter::DebayerJob>& jobs) const override {
    const auto start = [&](const Tensor& tensor) {
      return tensor.data + frame.index * (tensor.bytes() / frame.shape.frames);
    };
    const Tensor& input = frame.sample.input();
    // As in OpenCV.
    const bool is_too_small =
        how_ == Demosaic::gradients && std::min(frame.shape.height, frame.shape.width) < 8;
    jobs.push_back({start(input), start(frame.sample.output()), frame.shape.height,
                    frame.shape.width, position[0], position[1],
                    is_too_small ? Demosaic::bilinear : how_, input.dtype == DType::uint16});
  }

  SampleArg<std::vector<int>> blue_position_{
      this, "blue_position", required,
      "Blue's row and column in the 2x2 tile that starts at the second row and column, as OpenCV "
      "counts. That is also red's place in the first tile."};
  Arg<std::string> algorithm_{
      this, "algorithm", "bilinear_ocv",
      "\"bilinear_ocv\" averages neighbours. \"edgeaware_ocv\" and \"default_npp\" take green "
      "along "
      "the smoother axis, as judged by green or by the site's own colour. \"vng_ocv\" uses a "
      "variable "
      "number of gradients. \"gray_ocv\" gives the bilinear colours' luma."};
  Demosaic how_ = Demosaic::bilinear;
};

FEEDLINE_OPERATOR(Debayer, Schema("experimental.debayer", kDebayerDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
