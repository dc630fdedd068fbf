#include "ops/view/view.h"

namespace feedline {
namespace {

class CastLike final : public ViewOperator {
  void describe(const SampleContext& sample, View& view) const override {
    view.dtype = sample.input(1).dtype;
  }
};

FEEDLINE_OPERATOR(CastLike,
                  Schema("cast_like", "Converts the first input to the second's type, as `cast`.")
                      .cpu()
                      .gpu()
                      .inputs(2, 2, {InputUse::data, InputUse::shape}));

}  // namespace
}  // namespace feedline
