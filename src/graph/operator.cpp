#include "feedline/operator.h"

#include "core/fail.h"

namespace feedline {

Operator::~Operator() = default;

void Operator::plan(const SampleContext&) const {
  fail(ErrorKind::internal, "the operator's schema needs a `plan` method");
}

void Operator::run(const SampleContext&) const {
  fail(ErrorKind::internal, "the operator's schema needs a `run` method");
}

void Operator::launch(const BatchContext&) const {
  fail(ErrorKind::internal, "the operator's schema needs a `launch` method");
}

}  // namespace feedline
