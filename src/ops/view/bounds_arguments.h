#pragma once

#include "ops/view/view.h"

namespace feedline {

/// What becomes of a window that reaches outside its input.
class BoundsArguments {
 public:
  explicit BoundsArguments(Operator* owner);

  /// Call from `configure`.
  void configure();
  bool pads() const { return policy_ == Policy::pad; }
  /// Narrows the view to the region, as the policy allows. The view's type must be final.
  void select(const Region& region, View& view) const;

 private:
  enum class Policy : int8_t { error, pad, trim };

  Arg<std::string> policy_name_;
  Arg<std::vector<double>> fill_values_;
  Policy policy_ = Policy::error;
};

}  // namespace feedline
