#pragma once

#include "ops/recipes/mix_operator.h"

namespace feedline {

/// Mixes each sample, and its label, with the live sample before it.
class PairMixer : public MixOperator {
 public:
  void configure(const NodeSetup& setup) override;
  int output_count() const final { return 2; }
  void survey(const BatchContext& batch) const final;
  void plan(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  struct Odds {
    double blend_alpha = 1, cut_alpha = 1;
    double cut_probability = 0;
  };

  virtual Odds odds() const = 0;
  static void check_alpha(const Arg<double>& alpha);

 private:
  struct Draw;
  Draw draw(const SampleContext& sample) const;
  void check_label(const Tensor& label) const;
  void add_label(const Tensor& label, double weight, float* soft) const;
  void add_work(const SampleContext& sample, mix::Work& work) const final;

  bool on_gpu_ = false;
  Arg<int> classes_{this, "num_classes", required, "The length of the soft labels."};
  Arg<double> probability_{this, "probability", 1, "That a sample is mixed at all."};
  Arg<double> smoothing_{this, "label_smoothing", 0,
                         "The share of each label that is spread evenly over all classes."};
  Arg<bool> per_batch_{this, "per_batch", false,
                       "Whether all samples of a batch share one draw, as in torchvision."};
};

}  // namespace feedline
