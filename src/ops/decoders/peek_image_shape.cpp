#include "ops/decoders/decoding.h"
#include "ops/shared/shape_output.h"

namespace feedline {
namespace {

class PeekImageShape : public Operator {
 public:
  explicit PeekImageShape(bool adjusts_orientation = false, ImageType image_type = ImageType::any)
      : adjust_orientation_{this, "adjust_orientation", adjusts_orientation,
                            "Whether to give the size after turning the image upright."},
        image_type_{this, "image_type", image_type,
                    "The `output_type` whose channels to count; ANY_DATA counts the file's."} {}

  void configure(const NodeSetup&) override { check_shape_type(*dtype_); }

  void plan(const SampleContext& sample) const override { sample.plan_output({*dtype_, {3}}); }

  void run(const SampleContext& sample) const override {
    const Bytes file = encoded_bytes(sample.input());
    DecodePlan plan{probe_image(file)};
    plan.orientation = find_orientation(file, plan.info, *adjust_orientation_);
    plan.options.type = *image_type_;
    write_shape(plan.upright_shape(), sample.output());
  }

 private:
  Arg<DType> dtype_{this, "dtype", DType::int64, "The type of the extents."};
  Arg<bool> adjust_orientation_;
  Arg<ImageType> image_type_;
};

struct PeekUprightShape final : PeekImageShape {
  PeekUprightShape() : PeekImageShape(true, ImageType::rgb) {}
};

FEEDLINE_OPERATOR(PeekImageShape,
                  Schema("peek_image_shape",
                         "The height, width and channels of an encoded image, from its header.")
                      .cpu());
FEEDLINE_OPERATOR(PeekUprightShape,
                  Schema("experimental.peek_image_shape",
                         "The shape that `experimental.decoders.image` gives, from the header.")
                      .cpu());

}  // namespace
}  // namespace feedline
