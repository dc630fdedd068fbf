// The family of operators that apply an affine map to points or boxes, on both devices.
#pragma once

#include <vector>

#include "feedline/operator.h"

namespace feedline {

struct PointMap {
  /// Appends a matrix that keeps the coordinates that both sides have, and zeroes any others.
  void add_identity(int64_t input_coordinates, int64_t output_coordinates);
  /// In the last matrix. Column `inputs` is the shift.
  float& at(int row, int column) { return matrices.end()[(row - outputs) * (inputs + 1) + column]; }

  TensorDesc output;
  int inputs = 0, outputs = 0;
  /// One matrix, or one for each of equal parts of the input.
  std::vector<float> matrices;
};

class PointMapOperator : public Operator {
 public:
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  /// `map` starts with no matrix, and with a float32 output in the input's shape and layout.
  virtual void describe(const SampleContext& sample, PointMap& map) const = 0;
};

/// The extent of the last axis. Throws for a scalar.
int64_t coordinate_count(const Shape& points);

}  // namespace feedline
