#include "ops/geometry/transform_operator.h"

#include "core/fail.h"

namespace feedline {
namespace {

bool has_frames(const Tensor& tensor) { return tensor.layout.view().starts_with('F'); }

AffineMap read_map(const Tensor& input, const TransformFrame& frame) {
  const Shape& shape = input.shape;
  const int rank = shape.rank();
  if (rank != (has_frames(input) ? 3 : 2) || shape[rank - 1] != shape[rank - 2] + 1) {
    fail_argument(
        R"(expected a matrix of shape (n, n + 1), or one for each frame (F), got shape {} and layout "{}")",
        to_string(shape), input.layout.view());
  }
  Tensor matrix{{input.dtype, {shape[rank - 2], shape[rank - 1]}}, input.data};
  if (rank == 3 && shape[0] != 1) {
    if (shape[0] != frame.count) {
      fail_argument("expected a matrix for each of {} frames, got {}", frame.count, shape[0]);
    }
    matrix.data += frame.index * matrix.bytes();
  }
  AffineMap map(matrix.shape[0]);
  const auto values = read_tensor<std::vector<double>>(matrix, "matrix");
  for (int row = 0, next = 0; row < map.dimensions(); ++row) {
    for (int column = 0; column <= map.dimensions(); ++column) map.at(row, column) = values[next++];
  }
  return map;
}

}  // namespace

AffineMap::AffineMap(int64_t dimensions) : dimensions_(static_cast<int>(dimensions)) {
  if (dimensions < 1 || dimensions > kMaxDimensions) {
    fail_argument("expected a transform of 1 to {} dimensions, got {}", kMaxDimensions, dimensions);
  }
  for (int i = 0; i < dimensions_; ++i) at(i, i) = 1;
}

AffineMap AffineMap::then(const AffineMap& next) const {
  if (next.dimensions_ != dimensions_) {
    fail_argument("expected transforms with the same number of dimensions, got {} and {}",
                  dimensions_, next.dimensions_);
  }
  AffineMap product(dimensions_);
  for (int row = 0; row < dimensions_; ++row) {
    for (int column = 0; column <= dimensions_; ++column) {
      double sum = column == dimensions_ ? next.at(row, column) : 0;
      for (int i = 0; i < dimensions_; ++i) sum += next.at(row, i) * at(i, column);
      product.at(row, column) = sum;
    }
  }
  return product;
}

AffineMap TransformFrame::centered(AffineMap map,
                                   const SampleArg<std::vector<double>>& center) const {
  if (!center.given()) return map;
  const std::vector<double> point = (*this)[center];
  if (std::ssize(point) != map.dimensions()) {
    fail_argument("expected `center` to have {} values, got {}", map.dimensions(), point.size());
  }
  for (int row = 0; row < map.dimensions(); ++row) {
    map.shift(row) = point[row];
    for (int i = 0; i < map.dimensions(); ++i) map.shift(row) -= map.at(row, i) * point[i];
  }
  return map;
}

void TransformOperator::run(const SampleContext& sample) const {
  const std::optional<int64_t> frames = frame_count(sample);
  if (frames == 0) fail_data("expected a transform for at least one frame, got none");
  float* to = nullptr;
  for (int64_t index = 0; index < frames.value_or(1); ++index) {
    const AffineMap map = joined_map({sample, index, frames.value_or(1)});
    const int n = map.dimensions();
    if (index == 0) {
      const TensorDesc output = frames ? TensorDesc{DType::float32, {*frames, n, n + 1}, "F**"}
                                       : TensorDesc{DType::float32, {n, n + 1}};
      to = sample.allocate_output(output).as<float>();
    }
    for (int row = 0; row < n; ++row) {
      for (int column = 0; column <= n; ++column) *to++ = static_cast<float>(map.at(row, column));
    }
  }
}

// A single frame goes with any number of them.
std::optional<int64_t> TransformOperator::frame_count(const SampleContext& sample) const {
  std::optional<int64_t> count;
  const auto note = [&](const Tensor& tensor) {
    if (has_frames(tensor) && count.value_or(1) == 1) count = tensor.shape[0];
  };
  for (int input = 0; input < sample.input_count(); ++input) note(sample.input(input));
  const auto varying = std::ranges::count_if(arguments(), &Argument::varies);
  for (int argument = 0; argument < varying; ++argument) note(sample.argument(argument));
  return count;
}

AffineMap TransformOperator::joined_map(TransformFrame frame) const {
  std::optional<AffineMap> joined;
  const auto append = [&](const AffineMap& map) {
    joined = !joined ? map : *reverse_ ? map.then(*joined) : joined->then(map);
  };
  for (int i = 0; i < frame.sample.input_count(); ++i)
    append(read_map(frame.sample.input(i), frame));
  if (joined) frame.input_dimensions = joined->dimensions();
  if (const std::optional<AffineMap> own = own_map(frame)) append(*own);
  return *joined;
}

Schema transform_schema(std::string_view name, std::string_view doc) {
  constexpr std::string_view kShared = R"(

The output is a float32 matrix of shape (n, n + 1), for `coord_transform` or `warp_affine`, with x
first. An input is another such matrix, which applies first. If the input or an argument varies by
frame, there is a matrix for each frame.)";
  return Schema(name, std::string(doc).append(kShared)).inputs(0, 1).cpu().computed();
}

}  // namespace feedline
