#include <algorithm>
#include <numeric>
#include <utility>

#include "core/fail.h"
#include "kernels/copy/vector_kernels.h"
#include "ops/math/formula_operator.h"
#include "ops/math/value_table.h"

namespace feedline {
namespace {

constexpr const char* kOneHotDoc = R"(Turns each class number into a vector along a new axis.

The vector has `on_value` at that index, if there is one, and `off_value` elsewhere. Fractions are
dropped. Without `axis`, a batch whose samples all hold one number gives plain vectors.)";

class OneHot final : public Operator {
 public:
  void configure(const NodeSetup&) override {
    if (*classes_ < 0) fail_argument("expected `num_classes` of at least 0, got {}", *classes_);
    if (axis_name_.given() && axis_name_->size() != 1) {
      fail_argument(R"(expected one letter as `axis_name`, got "{}")", *axis_name_);
    }
    const auto whole = [&](double value) {
      return is_floating(*dtype_) ? value : std::trunc(value);
    };
    table_ = {std::array{whole(*off_value_), whole(*on_value_)}, *dtype_};
    class_shape_ = {*classes_, 1};
  }

  void survey(const BatchContext& batch) const override {
    batch.state<bool>() =
        !axis_.given() && std::ranges::all_of(batch.samples(), [](const auto& sample) {
          return sample.input().shape.volume() == 1;
        });
  }

  void plan(const SampleContext& sample) const override {
    const TensorDesc input = sample.batch_state<bool>() ? TensorDesc{} : sample.input().desc();
    const int rank = input.shape.rank(), axis = *axis_ < 0 ? *axis_ + rank + 1 : *axis_;
    if (axis < 0 || axis > rank) {
      fail_argument("expected `axis` within the range of {} axes, got {}", rank + 1, *axis_);
    }
    TensorDesc output{*dtype_};
    auto& shapes = sample.state<Shapes>();
    shapes.labels = {1, 1, 1};
    for (int i = 0; i <= rank; ++i) {
      if (i == axis) output.shape.push_back(*classes_);
      if (i == rank) break;
      output.shape.push_back(input.shape[i]);
      shapes.labels[i < axis ? 0 : 2] *= input.shape[i];
    }
    shapes.output = {shapes.labels[0], *classes_, shapes.labels[2]};
    if (axis_name_.given()) {
      if (input.layout.size() != rank) {
        fail_argument("expected an input with a layout to add `axis_name` to, got none");
      }
      output.layout = std::string(input.layout.view()).insert(axis, *axis_name_);
    }
    sample.plan_output(output);
  }

  void run(const SampleContext& sample) const override {
    copy::dispatch_size(size_of(*dtype_),
                        [&]<class Bits>(std::type_identity<Bits>) { fill_and_mark<Bits>(sample); });
  }

  // Each element is written once, since scattered writes are slow on a GPU.
  void launch(const BatchContext& batch) const override {
    // Only an output with elements keeps the list of classes within the limit on a sample.
    const auto is_empty = [](const SampleContext& sample) { return sample.output().bytes() == 0; };
    if (std::ranges::all_of(batch.samples(), is_empty)) return;
    std::vector<int32_t> classes(*classes_);
    std::iota(classes.begin(), classes.end(), 0);
    const auto* numbers = reinterpret_cast<const std::byte*>(batch.gpu().upload<int32_t>(classes));
    const std::byte* table = batch.gpu().upload(table_.bytes());
    std::vector<arithmetic::Job> jobs;
    jobs.reserve(batch.size());
    for (const SampleContext& sample : batch.samples()) {
      const auto& shapes = sample.state<Shapes>();
      jobs.push_back(
          {sample.output().data,
           &shapes.output,
           {{{sample.input().data, &shapes.labels}, {numbers, &class_shape_}, {table}}}});
    }
    const DType type = batch.samples()[0].input().dtype;
    const auto& formula = formulas_.get(static_cast<uint64_t>(type), [&] {
      const char* index = is_floating(type) ? "$0 float64 trunc $1 ==" : "$0 $1 ==";
      return table_.compile(index, {type, DType::int32});
    });
    arithmetic::evaluate(formula, jobs, batch.gpu());
  }

 private:
  // As the axes before the classes, the classes, and the axes after them.
  struct Shapes {
    Shape labels, output;
  };

  // Piece by piece, so that the marks find the cache warm.
  template <class Bits>
  void fill_and_mark(const SampleContext& sample) const {
    constexpr int64_t kPiece = 512;
    const Tensor& input = sample.input();
    const int64_t classes = *classes_, inner = sample.state<Shapes>().labels[2];
    const auto off = copy::load<Bits>(table_.bytes().data());
    const auto on = copy::load<Bits>(table_.bytes().data() + sizeof(Bits));
    Bits* filled = sample.output().as<Bits>();
    Bits* block = filled;
    double labels[kPiece];
    for (int64_t first = 0, place = 0, total = input.shape.volume(); first < total;
         first += kPiece) {
      const int64_t count = std::min(kPiece, total - first);
      copy::widen_each<double>(input.data + first * size_of(input.dtype), input.dtype, count,
                               reinterpret_cast<std::byte*>(labels));
      Bits* needed = block + (place + count + inner - 1) / inner * inner * classes;
      std::fill(std::exchange(filled, needed), needed, off);
      for (int64_t i = 0; i < count; ++i) {
        if (labels[i] > -1 && labels[i] < static_cast<double>(classes)) {
          block[static_cast<int64_t>(labels[i]) * inner + place] = on;
        }
        if (++place < inner) continue;
        place = 0;
        block += classes * inner;
      }
    }
  }

  Arg<int> classes_{this, "num_classes", 0, "The extent of the new axis."};
  Arg<int> axis_{this, "axis", -1, "The new axis's place in the output."};
  Arg<std::string> axis_name_{this, "axis_name",
                              "Its letter. Without one, the output has no layout."};
  Arg<double> on_value_{this, "on_value", 1.0, "The value at the class's index.", Nan::allowed};
  Arg<double> off_value_{this, "off_value", 0.0, "The value at the other indices.", Nan::allowed};
  Arg<DType> dtype_{this, "dtype", DType::float32, "The output's type."};
  ValueTable table_;
  Shape class_shape_;
  FormulaCache formulas_;
};

FEEDLINE_OPERATOR(OneHot, Schema("one_hot", kOneHotDoc).cpu().gpu().sees_batch());

}  // namespace
}  // namespace feedline
