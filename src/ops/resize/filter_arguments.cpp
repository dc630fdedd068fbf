#include "ops/resize/filter_arguments.h"

namespace feedline {

FilterArguments::FilterArguments(Operator* owner)
    : interp_type_(owner, "interp_type", InterpType::linear,
                   "The filter. Triangular is another name for linear."),
      min_filter_(owner, "min_filter", InterpType::linear,
                  "If given, the filter for the axes that shrink, instead of `interp_type`."),
      mag_filter_(owner, "mag_filter", InterpType::linear,
                  "If given, the filter for the other axes, instead of `interp_type`."),
      antialias_(owner, "antialias", true,
                 "Whether the filter widens along an axis that shrinks, so that every input pixel "
                 "counts. It has no effect on nearest-neighbour resizing.") {}

void FilterArguments::choose(const SampleContext& sample, ResampleAxis& axis) const {
  const SampleArg<InterpType>& specific = std::abs(axis.scale) > 1 ? min_filter_ : mag_filter_;
  axis.filter = specific.given() ? specific(sample) : interp_type_(sample);
  axis.antialias = *antialias_;
}

}  // namespace feedline
