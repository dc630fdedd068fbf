#include "ops/view/view.h"

namespace feedline {
namespace {

class Copy : public ViewOperator {
  void describe(const SampleContext&, View&) const override {}
};

FEEDLINE_OPERATOR(Copy, Schema("copy", "Copies its input into new memory.").cpu().gpu());

}  // namespace
}  // namespace feedline
