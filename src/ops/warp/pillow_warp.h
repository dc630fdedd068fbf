#pragma once

#include "feedline/operator.h"
#include "kernels/warp/pillow.h"
#include "ops/warp/planes.h"

namespace feedline {

/// An affine warp of uint8 images that gives Pillow's bytes. All frames share the matrix.
class PillowWarp : public Operator {
 public:
  void configure(const NodeSetup&) override;
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  struct Geometry {
    warp::Matrix2D matrix;
    warp::Extents size;
  };

  virtual Geometry geometry(const SampleContext& sample, const Planes& shape) const = 0;

 private:
  template <class Body>
  void for_each_job(const SampleContext& sample, const Body& body) const;

  Arg<InterpType> interp_{this, "interp_type", InterpType::nearest,
                          "INTERP_NN, or INTERP_LINEAR for Pillow's BILINEAR."};
  Arg<std::vector<int>> fill_{
      this,
      "fill_value",
      {0},
      "The colour of all that lies outside the input: one value, or one for "
      "each of up to 4 channels. With [], the border is repeated."};
};

}  // namespace feedline
