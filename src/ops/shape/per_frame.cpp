#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

constexpr const char* kPerFrameDoc = R"(Marks the first axis as frames, with no copy.

An argument marked in this way has a value for each frame of a sequence. An input with no layout
gets F followed by stars.)";

class PerFrame : public Operator {
  void plan(const SampleContext& sample) const override {
    const TensorDesc& input = sample.input();
    if (input.shape.rank() == 0) fail_argument("expected an axis to mark as frames, got a scalar");
    std::string letters(input.layout.view());
    if (!letters.empty() && letters[0] != 'F' && !*replace_) {
      fail_argument(R"(expected a layout that starts with F, or `replace`, got "{}")", letters);
    }
    letters.resize(input.shape.rank(), '*');
    letters[0] = 'F';
    sample.plan_output({input.dtype, input.shape, letters});
  }

  Arg<bool> replace_{this, "replace", false,
                     "Whether a first letter other than F is replaced instead of refused."};
};

FEEDLINE_OPERATOR(PerFrame, Schema("per_frame", kPerFrameDoc).view().cpu().gpu());

}  // namespace
}  // namespace feedline
