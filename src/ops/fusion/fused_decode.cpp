#include "ops/decoders/image_decoder.h"
#include "ops/fusion/fused.h"
#include "ops/fusion/image_recipe.h"

namespace feedline {
namespace {

class FusedDecode final : public DecodingOperator, public FusedSteps {
 public:
  void plan(const SampleContext& sample) const override {
    const SampleContext decoder = sample.producer(1);
    auto& [decoding, recipe] = sample.state<State>();
    DecodePlan& plan = decoding.plan;
    plan = static_cast<const ImageDecoder&>(decoder.op()).planned(decoder);
    recipe = ImageRecipe(plan.window.width, plan.window.height, plan.channels(), sample, steps);
    const Window needed = recipe.needed();
    plan.window = {plan.window.x + needed.x, plan.window.y + needed.y, needed.width, needed.height};
    sample.plan_output(sample.input(sample.input_count() - 1));
  }

  void run(const SampleContext& sample) const override {
    const State& state = sample.state<State>();
    if (state.recipe.only_crops()) return decode_on_cpu(sample, sample.output().as<uint8_t>());
    const Buffer scratch = allocate(Memory::host, state.decoding.plan.bytes());
    auto* const pixels = reinterpret_cast<uint8_t*>(scratch.get());
    decode_on_cpu(sample, pixels);
    resample_image(state.job(pixels, sample));
  }

  void launch_part(std::span<const SampleContext> samples, GpuQueue& queue) const override {
    place_decoded_pixels(samples, queue);
    launch_decoding(samples, queue);
    std::vector<ImageResampleJob> jobs;
    jobs.reserve(samples.size());
    for (const SampleContext& sample : samples) {
      const State& state = sample.state<State>();
      if (!state.recipe.only_crops()) jobs.push_back(state.job(state.decoding.on_gpu, sample));
    }
    resample_images(jobs, queue);
  }

 private:
  struct State {
    Decoding decoding;
    ImageRecipe recipe;

    size_t scratch_bytes() const {
      return recipe.only_crops() ? 0 : (decoding.plan.bytes() + 255) / 256 * 256;
    }
    ImageResampleJob job(const uint8_t* pixels, const SampleContext& sample) const {
      const int64_t row_bytes = int64_t{decoding.plan.window.width} * decoding.plan.channels();
      return recipe.job(pixels, row_bytes, sample.output().data);
    }
  };

  Decoding& decoding(const SampleContext& sample) const override {
    return sample.state<State>().decoding;
  }

  static void place_decoded_pixels(std::span<const SampleContext> samples, GpuQueue& queue) {
    size_t total = 0;
    for (const SampleContext& sample : samples) total += sample.state<State>().scratch_bytes();
    auto* next = queue.scratch<uint8_t>(total);
    for (const SampleContext& sample : samples) {
      auto& state = sample.state<State>();
      state.decoding.on_gpu = state.recipe.only_crops() ? sample.output().as<uint8_t>() : next;
      next += state.scratch_bytes();
    }
  }
};

FEEDLINE_OPERATOR(FusedDecode,
                  DecodingOperator::schema(kFusedDecodeOp, "Decodes only what a chain needs.")
                      .inputs(3, kLongestFusedChain + 1, {InputUse::encoded, InputUse::shape}));

}  // namespace
}  // namespace feedline
