#include "ops/view/view.h"

namespace feedline {
namespace {

constexpr const char* kCastDoc = R"(Converts elements to another type.

A number goes to the nearest integer that the type can hold, with halves rounded away from zero, and
NaN goes to 0. It is a true bool unless it rounds to zero. Floating types round to nearest even.)";

class Cast : public ViewOperator {
  void describe(const SampleContext&, View& view) const override { view.dtype = *dtype_; }

  Arg<DType> dtype_{this, "dtype", required, "The output's type."};
};

FEEDLINE_OPERATOR(Cast, Schema("cast", kCastDoc).cpu().gpu());

}  // namespace
}  // namespace feedline
