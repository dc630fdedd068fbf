// The Warp family: an operator supplies a coordinate map, and the family does the sampling.
#pragma once

#include "feedline/operator.h"
#include "ops/warp/planes.h"

namespace feedline {

class WarpOperator : public Operator {
 public:
  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  /// What all frames of a sample share.
  struct Canvas {
    warp::Extents size;
    DType type;
    bool is_linear;
    std::optional<float> fill;  ///< Without it, the border is repeated.
  };

  virtual Canvas canvas(const SampleContext& sample, const Planes& shape) const = 0;
  virtual warp::CoordinateMap map(const SampleContext& sample, const Planes& shape,
                                  const warp::Extents& size, int64_t frame) const = 0;
  /// Completes a map that reads other inputs, whose data has no address while planning.
  virtual void bind(const SampleContext&, int64_t /*frame*/, warp::Job&) const {}

 private:
  template <class Body>
  void for_each_job(const SampleContext& sample, const Body& body) const;
};

/// A warp whose output may have another size and type.
class ReshapingWarp : public WarpOperator {
 public:
  void configure(const NodeSetup&) override { is_linear_warp(interp_); }

 protected:
  /// Used unless `size` is given.
  virtual warp::Extents natural_size(const SampleContext&, const Planes& shape) const {
    return shape.size();
  }

 private:
  Canvas canvas(const SampleContext& sample, const Planes& shape) const final;

  SampleArg<std::vector<float>> size_{
      this, "size", std::vector<float>{},
      "The output's (height, width) or (depth, height, width), rounded to whole pixels."};
  Arg<float> fill_{
      this, "fill_value",
      "The value of all that lies outside the input. By default its border is repeated.",
      Nan::allowed};
  Arg<InterpType> interp_{this, "interp_type", InterpType::linear, "INTERP_NN or INTERP_LINEAR."};
  Arg<DType> dtype_{this, "dtype", "The output's type. By default, the input's."};
};

/// A warp that moves pixels about within images, and can be switched off for a sample.
class DisplacingWarp : public WarpOperator {
 public:
  void configure(const NodeSetup&) override { is_linear_warp(interp_); }

 protected:
  virtual warp::CoordinateMap displacement(const SampleContext& sample,
                                           const warp::Extents& size) const = 0;

 private:
  Canvas canvas(const SampleContext& sample, const Planes& shape) const final;
  warp::CoordinateMap map(const SampleContext& sample, const Planes& shape,
                          const warp::Extents& size, int64_t frame) const final;

  SampleArg<int> mask_{this, "mask", 1, "0 leaves the sample as it is."};
  Arg<float> fill_{this, "fill_value", 0, "The value of all that lies outside the input.",
                   Nan::allowed};
  Arg<InterpType> interp_{this, "interp_type", InterpType::nearest, "INTERP_NN or INTERP_LINEAR."};
};

}  // namespace feedline
