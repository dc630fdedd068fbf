#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

class BucketSize final : public Operator {
 public:
  void plan(const SampleContext& sample) const override {
    if (sample.bucket().rank() == 0) {
      fail_argument(
          "expected a reader with `bucket_shapes`, `bucket_lengths` or `batch_budget`, got none");
    }
    sample.plan_output({DType::int64, {sample.bucket().rank()}});
  }

  void run(const SampleContext& sample) const override {
    std::ranges::copy(sample.bucket(), sample.output().as<int64_t>());
  }
};

FEEDLINE_OPERATOR(BucketSize, Schema("readers.bucket_size",
                                     "The size of the bucket that the batch was drawn from: a "
                                     "height and a width, or one length.")
                                  .cpu()
                                  .inputs(0, 0));

}  // namespace
}  // namespace feedline
