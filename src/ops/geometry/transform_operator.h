// The family of `transforms.*`: an operator gives one frame's matrix, and the family joins it to
// the inputs' matrices, for one frame or many.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "feedline/operator.h"

namespace feedline {

/// Maps a point `p` to `M p + t`, where row `i` holds row `i` of `M` and then `t[i]`.
class AffineMap {
 public:
  static constexpr int kMaxDimensions = 6;

  /// The identity. Throws unless it has 1 to `kMaxDimensions` dimensions.
  explicit AffineMap(int64_t dimensions);

  int dimensions() const { return dimensions_; }
  double& at(int row, int column) { return rows_[row][column]; }
  double at(int row, int column) const { return rows_[row][column]; }
  double& shift(int row) { return at(row, dimensions_); }
  /// This map, and then `next`.
  AffineMap then(const AffineMap& next) const;

 private:
  int dimensions_;
  std::array<std::array<double, kMaxDimensions + 1>, kMaxDimensions> rows_{};
};

/// One frame of a sample, or all of a sample that has no frames.
struct TransformFrame {
  template <class T>
  T operator[](const SampleArg<T>& argument) const {
    return argument.at_frame(sample, index, count);
  }
  /// Shifts a linear map so that it leaves `center`, if that is given, in place.
  AffineMap centered(AffineMap map, const SampleArg<std::vector<double>>& center) const;

  const SampleContext& sample;
  int64_t index, count;
  int input_dimensions = 0;  ///< Zero if there is no input.
};

class TransformOperator : public Operator {
 public:
  void run(const SampleContext& sample) const final;

 protected:
  /// Nothing, for an operator that only joins its inputs.
  virtual std::optional<AffineMap> own_map(const TransformFrame& frame) const = 0;

 private:
  std::optional<int64_t> frame_count(const SampleContext& sample) const;
  AffineMap joined_map(TransformFrame frame) const;

  Arg<bool> reverse_{
      this, "reverse_order", false,
      "Whether the maps apply from last to first, instead of the inputs' in order and "
      "then the operator's own."};
};

Schema transform_schema(std::string_view name, std::string_view doc);

}  // namespace feedline
