#pragma once

#include "core/window.h"
#include "feedline/operator.h"

namespace feedline {

/// The most draws that a search for a crop may be given, so that a hopeless one ends.
inline constexpr int kMostCropAttempts = 1'000'000;

/// The arguments and the draw of an Inception-style random crop, in torchvision's distribution.
class RandomCropArguments {
 public:
  explicit RandomCropArguments(Operator* owner);

  /// Call from `configure`.
  void check() const;
  Window draw(const SampleContext& sample, int width, int height) const;

 private:
  Arg<std::vector<double>> area_;
  Arg<std::vector<double>> aspect_ratio_;
  Arg<int> attempts_;
};

}  // namespace feedline
