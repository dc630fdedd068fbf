#include "ops/view/bounds_arguments.h"

#include "core/fail.h"

namespace feedline {

BoundsArguments::BoundsArguments(Operator* owner)
    : policy_name_(owner, "out_of_bounds_policy", "error",
                   "What to do when the window reaches outside the input: \"error\", \"pad\" with "
                   "`fill_values`, or \"trim_to_shape\" to keep the part inside."),
      fill_values_(owner, "fill_values", {0.0},
                   "The output's value in the padding: one number, or one for each channel. An "
                   "integer type drops the fraction.",
                   Nan::allowed) {}

void BoundsArguments::configure() {
  if (*policy_name_ == "pad") {
    policy_ = Policy::pad;
  } else if (*policy_name_ == "trim_to_shape") {
    policy_ = Policy::trim;
  } else if (*policy_name_ != "error") {
    fail_argument(
        R"(expected `out_of_bounds_policy` to be "error", "pad" or "trim_to_shape", got "{}")",
        *policy_name_);
  }
}

void BoundsArguments::select(const Region& region, View& view) const {
  if (policy_ == Policy::error) check_inside(region, view.shape());
  view.select(policy_ == Policy::trim ? trimmed(region, view.shape()) : region);
  if (pads()) view.set_fill(*fill_values_);
}

}  // namespace feedline
