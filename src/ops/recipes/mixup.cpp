#include "ops/recipes/pair_mixer.h"
#include "ops/shared/shares.h"

namespace feedline {
namespace {

Schema pair_schema(const char* name, const std::string& summary) {
  return Schema(name, summary + R"(

The inputs are images of one shape, and labels: class numbers, or a weight for each class. The
outputs are the mixed images and float32 labels of length `num_classes`, on the images' device. A
sample's partner is the one before it in the batch, leaving out any that were skipped.)")
      .cpu()
      .gpu()
      .inputs(2, 2, {InputUse::data, InputUse::parameter})
      .random()
      .sees_batch();
}

template <bool kCuts>
class MixOneWay final : public PairMixer {
  void configure(const NodeSetup& setup) override {
    PairMixer::configure(setup);
    check_alpha(alpha_);
  }
  Odds odds() const override { return {*alpha_, *alpha_, kCuts ? 1. : 0.}; }

  Arg<double> alpha_{this, "alpha", 1, "A sample's own share is drawn from Beta(alpha, alpha)."};
};
using MixUp = MixOneWay<false>;
using CutMix = MixOneWay<true>;

class MixUpOrCutMix final : public PairMixer {
  void configure(const NodeSetup& setup) override {
    PairMixer::configure(setup);
    check_alpha(mixup_alpha_);
    check_alpha(cutmix_alpha_);
    checked_share(*cutmix_probability_, cutmix_probability_.name());
  }
  Odds odds() const override { return {*mixup_alpha_, *cutmix_alpha_, *cutmix_probability_}; }

  Arg<double> mixup_alpha_{this, "mixup_alpha", 0.8, "The `alpha` of `mixup`."};
  Arg<double> cutmix_alpha_{this, "cutmix_alpha", 1, "The `alpha` of `cutmix`."};
  Arg<double> cutmix_probability_{this, "cutmix_probability", 0.5,
                                  "That a sample which is mixed gets `cutmix`."};
};

FEEDLINE_OPERATOR(MixUp, pair_schema("mixup", "Blends each image and its label with another's."));
FEEDLINE_OPERATOR(CutMix, pair_schema("cutmix",
                                      "Replaces a rectangle of each image with another "
                                      "image's, and mixes their labels by area."));
FEEDLINE_OPERATOR(MixUpOrCutMix,
                  pair_schema("mixup_or_cutmix", "Applies `mixup` or `cutmix`, at random."));

}  // namespace
}  // namespace feedline
