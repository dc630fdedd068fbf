#include "core/fail.h"
#include "ops/recipes/mix_operator.h"
#include "ops/recipes/mosaic.h"
#include "ops/warp/planes.h"

namespace feedline {
namespace {

bool covers(const warp::Extents& size, const Window& window) {
  return window.x >= 0 && window.width <= size.width - window.x && window.y >= 0 &&
         window.height <= size.height - window.y;
}

// The layout is an input, which a serialized pipeline may take from anywhere.
void check_tile(const MosaicLayout::Tile& tile, const Tensor& image, const Tensor& canvas) {
  const Planes from(image), to(canvas);
  from.require_images();
  const Window source{tile.x, tile.y, tile.window.width, tile.window.height};
  if (from.resized(to.size(), image.dtype) != canvas.desc() || !covers(from.size(), source) ||
      !covers(to.size(), tile.window)) {
    fail_argument("expected the layout of these images, got a tile that does not fit {} and {}",
                  to_string(image.shape), to_string(canvas.shape));
  }
}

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
    for (const MosaicLayout::Tile& tile : layout.tiles) {
      const Tensor& image = sample.peer_input(tile.sample);
      check_tile(tile, image, sample.output());
      add_copied(sample.output(), tile.window, image, tile.x, tile.y, work.patches);
    }
  }

  Arg<std::vector<float>> fill_{
      this, "fill_value", {114.F}, "One value, or one for each channel.", Nan::allowed};
};

FEEDLINE_OPERATOR(PasteMosaic,
                  Schema("_mosaic_paste", "Pastes the tiles that `_mosaic_layout` chose.")
                      .cpu()
                      .gpu()
                      .inputs(2, 2, {InputUse::data, InputUse::parameter})
                      .sees_batch());

}  // namespace
}  // namespace feedline
