#include "core/fail.h"
#include "kernels/arithmetic/byte_table.h"
#include "ops/math/formula_operator.h"
#include "ops/math/value_table.h"

namespace feedline {
namespace {

class LookupTable final : public Operator {
 public:
  void configure(const NodeSetup&) override {
    if (keys_->size() != values_->size()) {
      fail_argument("expected as many `values` as `keys`, got {} and {}", values_->size(),
                    keys_->size());
    }
    // Every byte has an entry, and the last one is for the keys beyond.
    std::vector<double> entries(256, *default_value_);
    for (size_t i = 0; i < keys_->size(); ++i) {
      const int key = (*keys_)[i];
      if (key < 0 || key > 65535) fail_argument("expected `keys` from 0 to 65535, got {}", key);
      entries.resize(std::max<size_t>(entries.size(), key + 2), *default_value_);
      entries[key] = (*values_)[i];
    }
    table_ = {entries, *dtype_};
  }

  void plan(const SampleContext& sample) const override {
    const Tensor& input = sample.input();
    if (is_floating(input.dtype))
      fail_argument("expected integers, got {}", to_string(input.dtype));
    sample.plan_output({*dtype_, input.shape, input.layout});
  }

  void run(const SampleContext& sample) const override {
    const Tensor& input = sample.input();
    const std::byte* table = table_.bytes().data();
    if (input.dtype != DType::uint8)
      return arithmetic::evaluate(formula(sample), job(sample, table));
    arithmetic::look_up_bytes(input.as<uint8_t>(), input.shape.volume(), table, size_of(*dtype_),
                              sample.output().data);
  }

  void launch(const BatchContext& batch) const override {
    const std::byte* table = batch.gpu().upload(table_.bytes());
    std::vector<arithmetic::Job> jobs;
    jobs.reserve(batch.size());
    for (const SampleContext& sample : batch.samples()) jobs.push_back(job(sample, table));
    if (!jobs.empty()) arithmetic::evaluate(formula(batch.samples()[0]), jobs, batch.gpu());
  }

 private:
  const arithmetic::Formula& formula(const SampleContext& sample) const {
    const DType type = sample.input().dtype;
    return formulas_.get(static_cast<uint64_t>(type), [&] { return table_.compile("$0", {type}); });
  }

  static arithmetic::Job job(const SampleContext& sample, const std::byte* table) {
    const Tensor& input = sample.input();
    return {sample.output().data, &input.shape, {{{input.data, &input.shape}, {table}}}};
  }

  Arg<std::vector<int>> keys_{this, "keys", std::vector<int>(),
                              "Integers from 0 to 65535. Of equal ones, the last counts."};
  Arg<std::vector<double>> values_{this, "values", std::vector<double>(), "One for each key.",
                                   Nan::allowed};
  Arg<double> default_value_{this, "default_value", 0.0, "The value of every other integer.",
                             Nan::allowed};
  Arg<DType> dtype_{this, "dtype", DType::float32, "The output's type, as in `cast`."};
  ValueTable table_;
  FormulaCache formulas_;
};

FEEDLINE_OPERATOR(
    LookupTable,
    Schema("lookup_table", "Replaces each integer with its value in a table.").cpu().gpu());

}  // namespace
}  // namespace feedline
