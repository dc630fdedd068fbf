#include "feedline/operator.h"
#include "ops/fusion/fused.h"
#include "ops/fusion/image_recipe.h"

namespace feedline {
namespace {

class FusedEdit final : public Operator, public FusedSteps {
 public:
  void plan(const SampleContext& sample) const override {
    const Shape& image = sample.input().shape;
    sample.state<ImageRecipe>() =
        ImageRecipe(static_cast<int>(image[1]), static_cast<int>(image[0]),
                    static_cast<int>(image[2]), sample, steps);
    sample.plan_output(sample.input(sample.input_count() - 1));
  }

  void run(const SampleContext& sample) const override { resample_image(job(sample)); }

  void launch(const BatchContext& batch) const override {
    std::vector<ImageResampleJob> jobs;
    jobs.reserve(batch.size());
    for (const SampleContext& sample : batch.samples()) jobs.push_back(job(sample));
    resample_images(jobs, batch.gpu());
  }

 private:
  static ImageResampleJob job(const SampleContext& sample) {
    const auto& recipe = sample.state<ImageRecipe>();
    const Tensor& image = sample.input();
    const int64_t row_bytes = image.shape[1] * image.shape[2];
    const int64_t corner = recipe.needed().y * row_bytes + recipe.needed().x * image.shape[2];
    return recipe.job(image.as<uint8_t>() + corner, row_bytes, sample.output().data);
  }
};

FEEDLINE_OPERATOR(FusedEdit,
                  Schema(kFusedEditOp, "Does a chain of edits in one pass.")
                      .cpu()
                      .gpu()
                      .inputs(3, kLongestFusedChain + 1, {InputUse::data, InputUse::shape}));

}  // namespace
}  // namespace feedline
