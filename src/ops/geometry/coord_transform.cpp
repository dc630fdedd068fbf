#include "core/fail.h"
#include "ops/geometry/point_map_operator.h"

namespace feedline {
namespace {

constexpr const char* kCoordTransformDoc = R"(Maps each point `p` to `M p + T`, computed in float32.

Coordinates lie on the last axis, so colours are points too. `M` has a row for each coordinate of
the output. For a sequence, whose layout starts with F, the arguments may vary by frame.)";

class CoordTransform : public PointMapOperator {
  void configure(const NodeSetup&) override {
    if (both_.given() && (matrix_.given() || shift_.given())) {
      fail_argument("expected either `MT`, or `M` and `T`, got both");
    }
  }

  void describe(const SampleContext& sample, PointMap& map) const override {
    const Tensor& input = sample.input();
    const int64_t inputs = coordinate_count(input.shape);
    int64_t frames = 1;
    for (const auto* argument : {&matrix_, &shift_, &both_}) {
      if (!argument->varies_by_frame(sample)) continue;
      if (input.shape.rank() < 2 || input.layout[0] != 'F' || input.shape[0] == 0) {
        fail_argument(
            R"(expected a sequence with frames (F) for a `{}` that varies by frame, got shape {} and layout "{}")",
            argument->name(), to_string(input.shape), input.layout.view());
      }
      frames = input.shape[0];
    }
    for (int64_t frame = 0; frame < frames; ++frame) {
      add_matrix(sample, frame, frames, inputs, map);
      add_shift(shift_.at_frame(sample, frame, frames), map);
    }
    map.output.dtype = *dtype_;
    map.output.shape[input.shape.rank() - 1] = map.outputs;
  }

  void add_matrix(const SampleContext& sample, int64_t frame, int64_t frames, int64_t inputs,
                  PointMap& map) const {
    const auto& argument = both_.given() ? both_ : matrix_;
    const std::vector<float> values =
        argument.given() ? argument.at_frame(sample, frame, frames) : std::vector{1.0F};
    if (values.size() == 1) {
      map.add_identity(inputs, inputs);
      for (int i = 0; i < inputs; ++i) map.at(i, i) = values[0];
      return;
    }
    const int64_t columns = inputs + (both_.given() ? 1 : 0);
    Shape shape{std::ssize(values)};
    if (argument.varies()) shape = argument.tensor(sample).shape;
    const bool is_flat = shape.rank() == (argument.varies_by_frame(sample) ? 2 : 1);
    if (columns == 0 || std::ssize(values) % columns != 0 ||
        (!is_flat && coordinate_count(shape) != columns)) {
      fail_argument("expected `{}` to have rows of {} values, got shape {}", argument.name(),
                    columns, to_string(shape));
    }
    map.add_identity(inputs, std::ssize(values) / columns);
    for (int row = 0; row < map.outputs; ++row)
      std::copy_n(&values[row * columns], columns, &map.at(row, 0));
  }

  void add_shift(const std::vector<float>& shift, PointMap& map) const {
    if (!shift_.given()) return;
    if (shift.size() != 1 && std::ssize(shift) != map.outputs) {
      fail_argument("expected `T` to have one value, or one for each of {} coordinates, got {}",
                    map.outputs, shift.size());
    }
    for (int row = 0; row < map.outputs; ++row)
      map.at(row, map.inputs) = shift[shift.size() == 1 ? 0 : row];
  }

  SampleArg<std::vector<float>> matrix_{
      this, "M", "The matrix, row by row, or one number to multiply by; by default 1."};
  SampleArg<std::vector<float>> shift_{
      this, "T", "What is added: one number, or one for each coordinate of the output."};
  SampleArg<std::vector<float>> both_{this, "MT",
                                      "`M` with `T` as one more column, as `transforms` make it."};
  Arg<DType> dtype_{this, "dtype", DType::float32, "The output's type, converted to as by `cast`."};
};

FEEDLINE_OPERATOR(CoordTransform, Schema("coord_transform", kCoordTransformDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
