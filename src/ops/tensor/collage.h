// The Collage family: operators whose output is put together from boxes of their inputs and filled
// boxes. One lists them in `describe`, and the copy engine does the rest on both devices.
#pragma once

#include <vector>

#include "feedline/operator.h"
#include "kernels/copy/job.h"
#include "ops/shared/region.h"

namespace feedline {

/// A box of an input, and its place in the output.
struct Piece {
  static constexpr int kOwnSample = -1;

  int input = 0;
  Shape source_shape;  ///< The input's, with as many axes as the output.
  Shape source_anchor;
  Region target;
  int sample = kOwnSample;  ///< Another sample needs `Schema::sees_batch`.
};

/// Between them, the pieces and the blanks cover the output.
struct Collage {
  /// Adds all of an input, seen as `shape`, from `start` on along one axis.
  void add_whole(int input, const Shape& shape, int axis = 0, int64_t start = 0);

  TensorDesc output;
  std::vector<Piece> pieces;   ///< No two overlap.
  std::vector<Region> blanks;  ///< Filled last, so they may overlap anything.
  std::vector<double> fill;    ///< None for zeros, one value, or one for each index of the axis C.
};

class CollageOperator : public Operator {
 public:
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  /// `collage` starts with nothing in it, and with the first input's description.
  virtual void describe(const SampleContext& sample, Collage& collage) const = 0;
};

/// Fills a region of `output`. The job refers to `fill`, which is as in `Collage`.
CopyJob fill_job(const Tensor& output, const Region& region, std::span<const double> fill);

}  // namespace feedline
