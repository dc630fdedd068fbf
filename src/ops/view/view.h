// The View family: operators whose output is a rearrangement of their first input. One says how in
// `describe`, and the copy engine does the rest on both devices.
#pragma once

#include "feedline/operator.h"
#include "kernels/copy/job.h"
#include "ops/shared/region.h"

namespace feedline {

/// Index `i` of an output axis reads index `start + i * step` of an input axis, or is filled if
/// that lies outside the input.
struct ViewAxis {
  int source = 0;
  int64_t extent = 0;
  int64_t start = 0;
  int64_t step = 1;  ///< Not zero.
};

/// Drops the fractions of fill values, if they go to an integer type.
void truncate_fill(std::span<double> values, DType type);

/// Each change applies to the result of those before.
class View {
 public:
  /// Makes this the input, unchanged.
  void reset(const TensorDesc& input);

  /// Keeps a region, which may reach outside the input.
  void select(const Region& region);
  void reverse(int axis);
  /// Reorders the axes to match another arrangement of the layout's letters.
  void permute(const Layout& order);
  /// Pads with these values, whose fractions an integer `dtype` drops.
  void set_fill(std::span<const double> values);

  Shape shape() const;
  /// The axis C, or else the last: the one that `fill` and `normalization` run along.
  int channel_axis() const;
  /// Whether any element lies outside the input.
  bool is_padded(const Shape& input) const;
  /// The job refers to this view's `fill` and `normalization`.
  CopyJob job(const Tensor& input, std::byte* output) const;

  DType dtype = DType::uint8;
  Layout layout;
  int rank = 0;
  std::array<ViewAxis, kMaxRank> axes;
  /// As in `CopyJob`.
  std::vector<ChannelNormalization> normalization;
  std::vector<double> fill;
  bool truncates = false;
};

class ViewOperator : public Operator {
 public:
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  /// Changes `view`, which starts as the input. It stays available as `sample.state<View>()`.
  virtual void describe(const SampleContext& sample, View& view) const = 0;
};

}  // namespace feedline
