#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

constexpr const char* kChoiceDoc = R"(Draws items of the first input, with replacement.

Its items lie along its first axis; a single integer n stands for 0 to n - 1. There is one draw,
unless `shape` is given or a second input lends its shape.)";

std::vector<double> running_totals(std::vector<double> chances) {
  for (const double chance : chances) {
    if (!(chance >= 0 && chance <= 1)) fail_argument("expected `p` from 0 to 1, got {}", chance);
  }
  std::partial_sum(chances.begin(), chances.end(), chances.begin());
  const double total = chances.empty() ? 0 : chances.back();
  if (std::abs(total - 1) > 1e-4) fail_argument("expected `p` to add up to 1, got {}", total);
  return chances;
}

class RandomChoice final : public Operator {
 public:
  void configure(const NodeSetup& setup) override {
    if (setup.input_count > 1 && shape_.given()) {
      fail_argument("expected either `shape` or an input to take the shape from, got both");
    }
    if (chances_.given() && !chances_.varies()) totals_ = running_totals(chances_.constant());
  }

  void plan(const SampleContext& sample) const override {
    const Tensor& items = sample.input();
    TensorDesc output{items.dtype};
    if (shape_.given()) output.shape = Shape(shape_(sample));
    if (sample.input_count() > 1) output.shape = sample.input(1).shape;
    // One axis of draws takes over the letter of the items' axis.
    if (const int rank = output.shape.rank(); rank <= 1 && !items.layout.empty()) {
      output.layout = items.layout.view().substr(1 - rank);
    }
    for (int axis = 1; axis < items.shape.rank(); ++axis) output.shape.push_back(items.shape[axis]);
    sample.plan_output(output);
  }

  void run(const SampleContext& sample) const override {
    const Tensor &items = sample.input(), &output = sample.output();
    const bool is_range = items.shape.rank() == 0;
    if (is_range && (is_floating(items.dtype) || items.dtype == DType::boolean)) {
      fail_argument("expected an integer or an array of items, got one {}", to_string(items.dtype));
    }
    const int64_t count = is_range ? read_tensor<int64_t>(items, "a") : items.shape[0];
    if (count <= 0) fail_argument("expected at least one item to choose from, got {}", count);
    std::vector<double> own_totals;
    if (chances_.varies()) own_totals = running_totals(chances_(sample));
    const std::vector<double>& totals = chances_.varies() ? own_totals : totals_;
    if (chances_.given() && std::ssize(totals) != count) {
      fail_argument("expected one `p` for each of {} items, got {}", count, totals.size());
    }

    const size_t item_bytes = is_range ? items.bytes() : items.bytes() / count;
    RandomStream random = sample.random();
    for (size_t offset = 0, end = output.bytes(); offset < end; offset += item_bytes) {
      const uint64_t index =
          totals.empty() ? random.next_below(count)
                         : std::ranges::upper_bound(totals, random.next_unit() * totals.back()) -
                               totals.begin();
      // An index's low bytes come first.
      std::memcpy(output.data + offset,
                  is_range ? static_cast<const void*>(&index) : items.data + index * item_bytes,
                  item_bytes);
    }
  }

 private:
  SampleArg<std::vector<double>> chances_{this, "p",
                                          "Each item's chance; by default they are all alike."};
  SampleArg<std::vector<int64_t>> shape_{this, "shape", "How many draws, along each axis."};
  std::vector<double> totals_;
};

FEEDLINE_OPERATOR(RandomChoice, Schema("random.choice", kChoiceDoc)
                                    .random()
                                    .cpu()
                                    .inputs(1, 2, {InputUse::data, InputUse::shape}));

}  // namespace
}  // namespace feedline
