// The base of operators that evaluate an expression for each element.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "feedline/operator.h"
#include "kernels/arithmetic/expression.h"
#include "kernels/arithmetic/job.h"

namespace feedline {

/// Compiles once for each combination of types. Finding the last one again takes no lock.
class FormulaCache {
 public:
  template <class Compile>
  const arithmetic::Formula& get(uint64_t types, const Compile& compile) const {
    const Entry* entry = last_.load(std::memory_order_acquire);
    if (entry != nullptr && entry->first == types) return entry->second;
    const std::lock_guard lock(mutex_);
    auto found = formulas_.find(types);
    if (found == formulas_.end()) found = formulas_.emplace(types, compile()).first;
    last_.store(&*found, std::memory_order_release);
    return found->second;
  }

 private:
  using Entry = std::pair<const uint64_t, arithmetic::Formula>;

  mutable std::mutex mutex_;
  mutable std::map<uint64_t, arithmetic::Formula> formulas_;
  mutable std::atomic<const Entry*> last_ = nullptr;
};

/// An expression of the operator's inputs, from `first_operand` on.
class FormulaOperator : public Operator {
 public:
  void run(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

  /// The fusion pass reads and sets it.
  arithmetic::Expression expression;

 protected:
  explicit FormulaOperator(int first_operand) : first_operand_(first_operand) {}

  /// Throws if the expression does not take the inputs' types.
  const arithmetic::Formula& formula(const SampleContext& sample) const;

 private:
  arithmetic::Job job(const SampleContext& sample) const;

  int first_operand_;
  FormulaCache formulas_;
};

}  // namespace feedline
