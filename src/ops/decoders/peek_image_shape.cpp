#include "ops/decoders/decoding.h"
#include "ops/shape/shape_output.h"

namespace feedline {
namespace {

class PeekImageShape final : public Operator {
 public:
  void configure(const NodeSetup&) override { check_shape_type(*dtype_); }

  void plan(const SampleContext& sample) const override { sample.plan_output({*dtype_, {3}}); }

  void run(const SampleContext& sample) const override {
    const ImageInfo info = probe_image(encoded_bytes(sample.input()));
    write_shape({info.height, info.width, info.channels}, sample.output());
  }

 private:
  Arg<DType> dtype_{this, "dtype", DType::int64, "The type of the extents."};
};

FEEDLINE_OPERATOR(PeekImageShape,
                  Schema("peek_image_shape",
                         "The height, width and channels of an encoded image, from its header.")
                      .cpu());

}  // namespace
}  // namespace feedline
