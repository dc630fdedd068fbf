#include "ops/reductions/reduce_operator.h"

namespace feedline {
namespace {

using reduce::Statistic;

DType real_type_for(DType input) { return input == DType::float64 ? input : DType::float32; }

// The devices add doubles in different orders.
Schema summing_schema(std::string_view name, std::string_view doc) {
  return Schema(name, doc).cpu().gpu().gpu_within(1e-6);
}

class Sum final : public ReduceOperator {
 public:
  Sum() : ReduceOperator(Statistic::sum) {}

 private:
  DType output_type(DType input) const override {
    if (dtype_.given() || is_floating(input)) return dtype_.value_or(real_type_for(input));
    return input <= DType::uint64 ? DType::uint64 : DType::int64;
  }

  Arg<DType> dtype_{this, "dtype",
                    "The output's type, at which a sum of integers wraps around. By default an "
                    "integer of 64 bits, float32, or float64 for float64."};
};

template <Statistic kStatistic>
class Extreme final : public ReduceOperator {
 public:
  Extreme() : ReduceOperator(kStatistic) {}

 private:
  DType output_type(DType input) const override { return input; }
};

template <Statistic kStatistic>
class Average final : public ReduceOperator {
 public:
  Average() : ReduceOperator(kStatistic) {}

 private:
  DType output_type(DType input) const override { return dtype_.value_or(real_type_for(input)); }

  Arg<DType> dtype_{this, "dtype",
                    "The output's type; an integer drops the fraction. By default float32, or "
                    "float64 for float64."};
};

template <Statistic kStatistic>
class Spread final : public ReduceOperator {
 public:
  Spread() : ReduceOperator(kStatistic) {}

 private:
  DType output_type(DType input) const override { return real_type_for(input); }
  int ddof() const override { return *ddof_; }

  Arg<int> ddof_{this, "ddof", 0, "The divisor is the number of elements less this."};
};

using Minimum = Extreme<Statistic::min>;
using Maximum = Extreme<Statistic::max>;
using Mean = Average<Statistic::mean>;
using MeanSquare = Average<Statistic::mean_square>;
using RootMeanSquare = Average<Statistic::rms>;
using Variance = Spread<Statistic::variance>;
using StandardDeviation = Spread<Statistic::std_dev>;

FEEDLINE_OPERATOR(Sum, summing_schema("reductions.sum", "Adds up the elements along some axes."));
FEEDLINE_OPERATOR(Minimum, Schema("reductions.min",
                                  "The smallest element along some axes, leaving out NaN. With no "
                                  "elements, the type's largest value.")
                               .cpu()
                               .gpu());
FEEDLINE_OPERATOR(Maximum, Schema("reductions.max",
                                  "The largest element along some axes, leaving out NaN. With no "
                                  "elements, the type's lowest value.")
                               .cpu()
                               .gpu());
FEEDLINE_OPERATOR(Mean, summing_schema("reductions.mean", "The mean along some axes."));
FEEDLINE_OPERATOR(MeanSquare, summing_schema("reductions.mean_square",
                                             "The mean of the squares along some axes."));
FEEDLINE_OPERATOR(RootMeanSquare,
                  summing_schema("reductions.rms",
                                 "The square root of the mean of the squares along some axes."));
FEEDLINE_OPERATOR(Variance,
                  summing_schema("reductions.variance",
                                 "The mean squared distance, along some axes, from the second "
                                 "input: one number, or one for each element of the output.")
                      .inputs(2, 2));
FEEDLINE_OPERATOR(StandardDeviation,
                  summing_schema("reductions.std_dev",
                                 "The square root of `variance`, which takes the same two inputs.")
                      .inputs(2, 2));

}  // namespace
}  // namespace feedline
