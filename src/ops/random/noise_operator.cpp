#include "ops/random/noise_operator.h"

#include "core/fail.h"

namespace feedline {

double finite_argument(const SampleArg<double>& argument, const SampleContext& sample) {
  const double value = argument(sample);
  if (!std::isfinite(value)) {
    fail_argument("expected `{}` to be a finite number, got {}", argument.name(), value);
  }
  return value;
}

}  // namespace feedline
