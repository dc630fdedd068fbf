#include "core/fail.h"
#include "io/text.h"
#include "ops/filters/convolution.h"

namespace feedline {
namespace {

constexpr const char* kFilterDoc =
    R"(Correlates the first input with the second, along each axis but F and C.

The second input is a float32 kernel with an axis for each of those. It is not mirrored. A third
input is the scalar for `border="constant"`, in the first input's type; by default it is zero. Both
may be `per_frame`.)";

filter::Border border_named(const std::string& name) {
  using enum filter::Border;
  constexpr std::pair<std::string_view, filter::Border> kNames[] = {{"reflect_101", reflect_101},
                                                                    {"reflect101", reflect_101},
                                                                    {"101", reflect_101},
                                                                    {"reflect_1001", reflect_1001},
                                                                    {"reflect1001", reflect_1001},
                                                                    {"1001", reflect_1001},
                                                                    {"wrap", wrap},
                                                                    {"clamp", clamp},
                                                                    {"constant", constant},
                                                                    {"const", constant},
                                                                    {"fill", constant}};
  for (const auto& [known, border] : kNames) {
    if (known == lower_case(name)) return border;
  }
  fail_argument(
      "expected `border` to be reflect_101, reflect_1001, wrap, clamp or constant, got \"{}\"",
      name);
}

// An input that may have a leading axis with an entry for each frame, or one for all.
class FrameInput {
 public:
  FrameInput(const Tensor& tensor, const FrameShape& shape, std::string_view name)
      : tensor_(tensor), first_axis_(tensor.layout.view().starts_with('F') ? 1 : 0) {
    if (first_axis_ == 1 && tensor.shape[0] != 1 && tensor.shape[0] != shape.frames) {
      fail_argument("expected {} for each of {} frames, got {}", name, shape.frames,
                    tensor.shape[0]);
    }
  }

  Shape shape() const {
    return Shape(std::span(tensor_.shape.begin() + first_axis_, tensor_.shape.end()));
  }

  const std::byte* data(int64_t frame) const {
    const bool varies = first_axis_ == 1 && tensor_.shape[0] > 1;
    return tensor_.data + (varies ? frame * shape().volume() * size_of(tensor_.dtype) : 0);
  }

 private:
  const Tensor& tensor_;
  int first_axis_;
};

FrameInput kernel_input(const SampleContext& sample, const FrameShape& shape) {
  return {sample.input(1), shape, "a kernel"};
}

FrameInput fill_input(const SampleContext& sample, const FrameShape& shape) {
  return {sample.input(2), shape, "a fill value"};
}

std::array<int, 3> kernel_extents(const SampleContext& sample, const FrameShape& shape) {
  const Shape given = kernel_input(sample, shape).shape();
  if (sample.input(1).dtype != DType::float32 || given.rank() != shape.rank ||
      given.volume() == 0 || given.volume() > 1 << 24) {
    fail_argument(
        "expected a float32 kernel with {} axes, as the input has apart from F and C, and 1 to "
        "2^24 weights, got {} of shape {}",
        shape.rank, to_string(sample.input(1).dtype), to_string(given));
  }
  std::array<int, 3> extents{1, 1, 1};
  std::copy(given.begin(), given.end(), extents.end() - shape.rank);
  return extents;
}

struct KernelPlacement {
  filter::Extents kernel, anchor;
};

class Filter : public FrameOperator<KernelPlacement, filter::DenseJob, filter::run_dense,
                                    filter::launch_dense> {
  void configure(const NodeSetup&) override {
    border_ = border_named(*border_name_);
    is_valid_ = lower_case(*mode_) == "valid";
    if (!is_valid_ && lower_case(*mode_) != "same") {
      fail_argument("expected `mode` to be same or valid, got \"{}\"", *mode_);
    }
  }

  FrameShape shape_of(const TensorDesc& input) const override { return FrameShape::of(input); }

  TensorDesc output_for(const SampleContext& sample, const FrameShape& shape) const override {
    const Tensor& input = sample.input();
    if (sample.input_count() == 3 &&
        (sample.input(2).dtype != input.dtype || fill_input(sample, shape).shape().volume() != 1)) {
      fail_argument("expected a fill value that is one {}, got {} of shape {}",
                    to_string(input.dtype), to_string(sample.input(2).dtype),
                    to_string(sample.input(2).shape));
    }
    const std::array<int, 3> kernel = kernel_extents(sample, shape);
    TensorDesc output{type_.for_input(input), input.shape, input.layout};
    for (int axis = 0; axis < shape.rank && is_valid_; ++axis) {
      int64_t& extent = output.shape[shape.first_axis + axis];
      extent -= kernel[3 - shape.rank + axis] - 1;
      if (extent < 1) {
        fail_argument("expected a kernel that fits in shape {} for mode \"valid\", got {}",
                      to_string(input.shape), to_string(sample.input(1).shape));
      }
    }
    return output;
  }

  KernelPlacement settings_for(const SampleFrame& frame) const override {
    const std::array<int, 3> kernel = kernel_extents(frame.sample, frame.shape);
    std::array<int, 3> anchor = is_valid_ ? std::array{0, 0, 0} : on_each_axis(frame, anchor_, 0);
    for (int axis = 0; axis < 3; ++axis) {
      if (anchor[axis] < -1 || anchor[axis] >= kernel[axis]) {
        fail_argument("expected `anchor` from -1 to {}, got {}", kernel[axis] - 1, anchor[axis]);
      }
      if (anchor[axis] == -1) anchor[axis] = kernel[axis] / 2;
    }
    return {{kernel[0], kernel[1], kernel[2]}, {anchor[0], anchor[1], anchor[2]}};
  }

  void add_jobs(const SampleFrame& frame, const KernelPlacement& placement,
                std::vector<filter::DenseJob>& jobs) const override {
    const auto& [sample, shape, index] = frame;
    const auto& [kernel, anchor] = placement;
    const int trim = is_valid_ ? 1 : 0;
    const filter::Extents output{shape.depth - trim * (kernel.depth - 1),
                                 shape.height - trim * (kernel.height - 1),
                                 shape.width - trim * (kernel.width - 1)};
    const auto* weights = reinterpret_cast<const float*>(kernel_input(sample, shape).data(index));
    const std::byte* fill =
        sample.input_count() == 3 ? fill_input(sample, shape).data(index) : nullptr;
    for (int plane = 0; plane < shape.planes_in_frame(); ++plane) {
      jobs.push_back({planes_of(frame, plane), output, kernel, anchor, border_, weights, fill});
    }
  }

  SampleArg<std::vector<int>> anchor_{this, "anchor", std::vector<int>{-1},
                                      "The kernel's index that lies over each output element; -1 "
                                      "is half its extent, rounded down."};
  Arg<std::string> border_name_{
      this, "border", "reflect_101",
      "What lies before `abc`: `cb` for \"reflect_101\", `ba` for \"reflect_1001\", the far end "
      "for "
      "\"wrap\", `aa` for \"clamp\", or the fill value for \"constant\"."};
  Arg<std::string> mode_{this, "mode", "same",
                         "\"same\" keeps the shape. \"valid\" keeps the places where the kernel "
                         "lies wholly inside, so "
                         "`anchor` and `border` do not apply."};
  ConvolutionType type_{this};
  filter::Border border_ = filter::Border::reflect_101;
  bool is_valid_ = false;
};

FEEDLINE_OPERATOR(Filter, Schema("experimental.filter", kFilterDoc).inputs(2, 3).cpu().gpu());

}  // namespace
}  // namespace feedline
