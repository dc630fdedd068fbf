#include <cmath>
#include <numeric>

#include "core/fail.h"
#include "feedline/operator.h"
#include "graph/source_mixer.h"

namespace feedline {
namespace {

class MixSources final : public Operator, public SourceMixer {
 public:
  void configure(const NodeSetup& setup) override {
    const bool is_valid =
        std::ranges::all_of(*weights_, [](double weight) { return weight >= 0; }) &&
        std::isnormal(std::reduce(weights_->begin(), weights_->end()));
    if (std::ssize(*weights_) != setup.input_count || !is_valid) {
      fail_argument("expected `weights` of 0 or more, not all 0, for {} sources, got {}",
                    setup.input_count, to_string(Value(*weights_)));
    }
    if (samples_per_epoch_.given() &&
        (*samples_per_epoch_ < 1 || *samples_per_epoch_ > int64_t{1} << 40)) {
      fail_argument("expected `samples_per_epoch` from 1 to 2^40, got {}", *samples_per_epoch_);
    }
  }

  const std::vector<double>& weights() const override { return *weights_; }
  int64_t samples_per_epoch() const override { return *samples_per_epoch_; }

  void plan(const SampleContext& sample) const override {
    sample.plan_output(sample.input(sample.merged_input()).desc());
  }

 private:
  Arg<std::vector<double>> weights_{this, "weights", required,
                                    "Each source's share of the samples."};
  Arg<int64_t> samples_per_epoch_{this, "samples_per_epoch",
                                  "The length of an epoch, in all shards together."};
};

FEEDLINE_OPERATOR(MixSources,
                  Schema("_readers.mix", "Takes each sample from the source whose turn it is.")
                      .cpu()
                      .gpu()
                      .inputs(1, 1024)
                      .merges());

}  // namespace
}  // namespace feedline
