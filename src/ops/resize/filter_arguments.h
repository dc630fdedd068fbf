#pragma once

#include "feedline/operator.h"
#include "kernels/resample/axis.h"

namespace feedline {

/// The arguments that choose a resampling filter.
class FilterArguments {
 public:
  explicit FilterArguments(Operator* owner);

  /// Sets the filter of an axis whose scale is known.
  void choose(const SampleContext& sample, ResampleAxis& axis) const;

 private:
  SampleArg<InterpType> interp_type_;
  SampleArg<InterpType> min_filter_;
  SampleArg<InterpType> mag_filter_;
  Arg<bool> antialias_;
};

}  // namespace feedline
