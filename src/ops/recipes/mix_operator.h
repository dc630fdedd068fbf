// The base of operators whose outputs are put together from copies, blends and rectangles.
#pragma once

#include "core/window.h"
#include "feedline/operator.h"
#include "kernels/mix/mix.h"

namespace feedline {

class MixOperator : public Operator {
 public:
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const override;

 protected:
  virtual void add_work(const SampleContext& sample, mix::Work& work) const = 0;
};

/// Throws unless the type can be mixed.
void check_mixed_type(const TensorDesc& sample);
/// Throws unless `colour` has one value, or one for each channel.
void check_colour(const Arg<std::vector<float>>& colour, const TensorDesc& sample);

// These add a patch for the same window of each of an output's frames and planes.

/// From the window of `source` that starts at (x, y).
void add_copied(const Tensor& output, const Window& window, const Tensor& source, int x, int y,
                std::vector<mix::Patch>& patches);
void add_coloured(const Tensor& output, const Window& window, const std::vector<float>& colour,
                  std::vector<mix::Patch>& patches);
void add_noise(const Tensor& output, const Window& window, const RandomStream& random,
               std::vector<mix::Patch>& patches);

/// Throws unless `range` is [low, high] within [least, most].
void check_bounds(const Arg<std::vector<double>>& range, double least, double most);

}  // namespace feedline
