#include "core/fail.h"
#include "ops/recipes/mix_operator.h"
#include "ops/recipes/mosaic.h"
#include "ops/warp/planes.h"

namespace feedline {
namespace {

class PasteMosaic final : public MixOperator {
 public:
  void plan(const SampleContext& sample) const override {
    const Tensor &image = sample.input(), &packed = sample.input(1);
    if (packed.dtype != DType::int32 || packed.bytes() != sizeof(MosaicLayout)) {
      fail_argument("expected the output of `_mosaic_layout`, got shape {}",
                    to_string(packed.shape));
    }
    check_mixed_type(image);
    check_colour(fill_, image);
    const auto& layout = *packed.as<const MosaicLayout>();
    sample.plan_output(Planes(image).resized({layout.width, layout.height}, image.dtype));
  }

 private:
  void add_work(const SampleContext& sample, mix::Work& work) const override {
    const auto& layout = *sample.input(1).as<const MosaicLayout>();
    add_coloured(sample.output(), {0, 0, layout.width, layout.height}, *fill_, work.backgrounds);
    for (const auto& [index, window, x, y] : layout.tiles) {
      add_copied(sample.output(), window, sample.peer_input(index), x, y, work.patches);
    }
  }

  Arg<std::vector<float>> fill_{this, "fill_value", {114.F}, "One value, or one for each channel."};
};

FEEDLINE_OPERATOR(PasteMosaic,
                  Schema("_mosaic_paste", "Pastes the tiles that `_mosaic_layout` chose.")
                      .cpu()
                      .gpu()
                      .inputs(2, 2, {InputUse::data, InputUse::parameter})
                      .sees_batch());

}  // namespace
}  // namespace feedline
