#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

class PermuteBatch final : public Operator {
 public:
  void launch(const BatchContext& batch) const override {
    if (!indices_.varies() && std::ssize(indices_.constant()) != batch.size()) {
      fail_argument("expected one of `indices` for each of the batch's {} samples, got {}",
                    batch.size(), indices_.constant().size());
    }
    batch.for_each([&](const SampleContext& sample) {
      const auto from = indices_.varies()
                            ? read_tensor<int64_t>(indices_.tensor(sample), indices_.name())
                            : indices_.constant()[sample.index()];
      if (from < 0 || from >= batch.size()) {
        fail_argument("expected `indices` from 0 to {}, got {}", batch.size() - 1, from);
      }
      if (batch.inherit_failure(sample, static_cast<int>(from))) return;
      sample.set_output(batch.sample(static_cast<int>(from)).input());
    });
  }

 private:
  SampleArg<std::vector<int64_t>> indices_{
      this, "indices", required,
      "The input sample that each output sample is: a list as long as the batch, or one number "
      "for each sample. Samples may be repeated or left out."};
};

FEEDLINE_OPERATOR(PermuteBatch,
                  Schema("permute_batch", "Reorders the samples of a batch, without copying them.")
                      .cpu()
                      .gpu()
                      .crosses_samples());

}  // namespace
}  // namespace feedline
