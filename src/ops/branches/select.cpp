#include "feedline/operator.h"

namespace feedline {
namespace {

class Select final : public Operator {
 public:
  void plan(const SampleContext& sample) const override {
    const bool is_taken = case_.given()
                              ? read_tensor<int64_t>(sample.input(1), "predicate") == *case_
                              : read_tensor<bool>(sample.input(1), "predicate") == *branch_;
    if (is_taken) {
      sample.plan_output(sample.input().desc());
    } else {
      sample.leave_out();
    }
  }

 private:
  Arg<bool> branch_{this, "branch", true, "The predicate's value for the samples to keep."};
  Arg<int64_t> case_{this, "case",
                     "In place of `branch`: the integer that the predicate must equal."};
};

FEEDLINE_OPERATOR(Select,
                  Schema("_select", "Keeps the samples that belong to one branch of a conditional.")
                      .cpu()
                      .gpu()
                      .inputs(2, 2, {InputUse::data, InputUse::parameter})
                      .view());

}  // namespace
}  // namespace feedline
