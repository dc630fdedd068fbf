#include "core/fail.h"
#include "kernels/generate/distributions.h"
#include "ops/random/generate_operator.h"

namespace feedline {
namespace {

constexpr const char* kDoc = R"(Draws numbers evenly from an interval, or from a list.

For an integer type the interval's ends lose their fractions and each draw is rounded, so both ends
occur, half as often as the numbers between them. Use `values` to draw integers evenly.)";

// The largest value of a floating type below `limit`, once that is rounded to the type.
double largest_below(double limit, DType type) {
  if (type == DType::float64) return std::nextafter(limit, -HUGE_VAL);
  if (type == DType::float32) return std::nextafter(convert<float>(limit), -HUGE_VALF);
  const auto step_down = [](auto half) {
    half.bits = half.bits == 0 ? 0x8001 : half.bits < 0x8000 ? half.bits - 1 : half.bits + 1;
    return to_float(half);
  };
  return type == DType::float16 ? step_down(convert<Half>(limit))
                                : step_down(convert<BFloat16>(limit));
}

Uniform over_interval(const std::vector<double>& range, DType type) {
  if (range.size() != 2 || !(range[0] < range[1]) || !std::isfinite(range[1] - range[0])) {
    fail_argument("expected `range` to be a finite [low, high] with low < high, got {}",
                  to_string(Value(range)));
  }
  if (is_floating(type)) {
    return {range[0], range[1] - range[0], std::fmax(range[0], largest_below(range[1], type))};
  }
  return dispatch(type, [&]<class T>(std::type_identity<T>) {
    const auto low = convert<double>(convert<T>(std::trunc(range[0])));
    const auto high = convert<double>(convert<T>(std::trunc(range[1])));
    return Uniform{low, high - low, high};
  });
}

class RandomUniform : public GenerateOperator<Uniform> {
 public:
  RandomUniform() : GenerateOperator(DType::float32) {}

 private:
  void configure(const NodeSetup& setup) override {
    GenerateOperator::configure(setup);
    if (range_.given() && values_.given()) {
      fail_argument("expected either `range` or `values`, got both");
    }
    if (!range_.varies()) constant_ = over_interval(range_.constant(), dtype());
  }

  Uniform describe(const SampleContext& sample, Draw& draw) const override {
    if (range_.varies()) return over_interval(range_(sample), dtype());
    if (!values_.given()) return constant_;
    const size_t choices = draw.use_table(sample, values_).size();
    if (choices == 0) fail_argument("expected at least one number in `values`, got none");
    return {.choices = choices};
  }

  SampleArg<std::vector<double>> range_{
      this, "range", {-1.0, 1.0}, "The interval [low, high). A floating type never gives `high`."};
  SampleArg<std::vector<double>> values_{
      this, "values", "The numbers to choose from, in place of `range`.", Nan::allowed};
  Uniform constant_;
};

FEEDLINE_OPERATOR(RandomUniform, generate_schema("random.uniform", kDoc));

}  // namespace
}  // namespace feedline
