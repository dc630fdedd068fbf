// A constant and a subscript in one step. A policy has dozens, and every sample passes each step.
#include <cstring>

#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

class TableRow final : public Operator {
 public:
  void configure(const NodeSetup&) override {
    const TensorDesc table{*dtype_, Shape(*shape_)};
    if (shape_->empty() || data_->size() != table.bytes()) {
      fail_argument("expected the bytes of a table of shape {}, got {}", to_string(table.shape),
                    data_->size());
    }
    row_ = {*dtype_, Shape(std::span(*shape_).subspan(1))};
  }

  void plan(const SampleContext& sample) const override {
    const auto index = sample.state<int64_t>() = read_tensor<int64_t>(sample.input(), "index");
    if (index < 0 || index >= shape_->front()) {
      fail_argument("expected an index, such as a magnitude bin, from 0 to {}, got {}",
                    shape_->front() - 1, index);
    }
    sample.plan_output(row_);
  }

  void run(const SampleContext& sample) const override {
    const size_t bytes = row_.bytes();
    if (bytes > 0)
      std::memcpy(sample.output().data, &(*data_)[sample.state<int64_t>() * bytes], bytes);
  }

 private:
  Arg<std::string> data_{this, "data", required, "The table's bytes, in row-major order."};
  Arg<DType> dtype_{this, "dtype", required, "The type of its elements."};
  Arg<std::vector<int64_t>> shape_{this, "shape", required, "Its shape."};
  TensorDesc row_;
};

FEEDLINE_OPERATOR(TableRow, Schema("_table_row", "Gives each sample one row of a constant table.")
                                .cpu()
                                .inputs(1, 1, {InputUse::parameter}));

}  // namespace
}  // namespace feedline
