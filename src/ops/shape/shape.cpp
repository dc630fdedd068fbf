#include "feedline/operator.h"
#include "ops/shared/shape_output.h"

namespace feedline {
namespace {

class ShapeOf final : public Operator {
 public:
  void configure(const NodeSetup&) override { check_shape_type(*dtype_); }

  void plan(const SampleContext& sample) const override {
    sample.plan_output({*dtype_, {sample.input().shape.rank()}});
  }

  void run(const SampleContext& sample) const override {
    write_shape(sample.input().shape, sample.output());
  }

 private:
  Arg<DType> dtype_{this, "dtype", DType::int64, "The type of the extents."};
};

FEEDLINE_OPERATOR(ShapeOf, Schema("_shape", "The shape of each sample, without reading its data.")
                               .cpu()
                               .inputs(1, 1, {InputUse::shape}));

}  // namespace
}  // namespace feedline
