#include "feedline/operator.h"

namespace feedline {
namespace {

class Merge final : public Operator {
 public:
  void plan(const SampleContext& sample) const override {
    sample.plan_output(sample.input(sample.merged_input()).desc());
  }

 private:
  SampleArg<bool> samples_of_{this, "samples_of",
                              "Never read. It is an error if no input has one of its samples."};
};

FEEDLINE_OPERATOR(Merge, Schema("_merge", "Takes each sample from the first branch that has it.")
                             .cpu()
                             .gpu()
                             .inputs(1, 1024)
                             .merges());

}  // namespace
}  // namespace feedline
