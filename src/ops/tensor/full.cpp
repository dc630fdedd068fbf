#include "core/fail.h"
#include "ops/shared/dense_strides.h"
#include "ops/tensor/collage.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

template <int kValue>
class Filled : public Operator {
  void run(const SampleContext& sample) const final {
    const Tensor& output = sample.output();
    constexpr double kFill[] = {kValue};
    run_copy(fill_job(output, whole_region(output.shape), kFill));
  }
};

template <int kValue>
class FilledShape : public Filled<kValue> {
  void plan(const SampleContext& sample) const override {
    sample.plan_output({*dtype_, Shape(shape_(sample))});
  }

  SampleArg<std::vector<int64_t>> shape_{this, "shape",
                                         "The shape of each sample; by default a scalar."};
  Arg<DType> dtype_{this, "dtype", DType::int32, "The output's type."};
};

template <int kValue>
class FilledLike : public Filled<kValue> {
  void plan(const SampleContext& sample) const override {
    sample.plan_output({dtype_.value_or(sample.input().dtype), sample.input().shape});
  }

  Arg<DType> dtype_{this, "dtype", "The output's type; by default the input's."};
};

/// Broadcasts the last input by NumPy's rules, and gives it the type of the first.
class Broadcast : public Operator {
  void plan(const SampleContext& sample) const final {
    const Tensor& value = sample.input(sample.input_count() - 1);
    const Shape shape = output_shape(sample);
    for (int from = value.shape.rank() - 1, to = shape.rank() - 1; from >= 0; --from, --to) {
      if (value.shape[from] == 1 || (to >= 0 && value.shape[from] == shape[to])) continue;
      fail_argument("expected a fill value that broadcasts to shape {}, got shape {}",
                    to_string(shape), to_string(value.shape));
    }
    sample.plan_output({sample.input().dtype, shape});
  }

  void run(const SampleContext& sample) const final {
    const Tensor &value = sample.input(sample.input_count() - 1), &output = sample.output();
    const auto strides = dense_strides(value.shape, value.dtype);
    CopyJob job{value.data, output.data, value.dtype, output.dtype, output.shape.rank()};
    for (int to = job.rank - 1, from = value.shape.rank() - 1; to >= 0; --to, --from) {
      job.axes[to] = {output.shape[to], from >= 0 && value.shape[from] > 1 ? strides[from] : 0};
    }
    run_copy(job);
  }

  virtual Shape output_shape(const SampleContext& sample) const = 0;
};

class Full : public Broadcast {
  Shape output_shape(const SampleContext& sample) const override {
    return shape_.given() ? Shape(shape_(sample)) : sample.input().shape;
  }

  SampleArg<std::vector<int64_t>> shape_{this, "shape",
                                         "The shape of each sample; by default the input's."};
};

class FullLike : public Broadcast {
  Shape output_shape(const SampleContext& sample) const override { return sample.input().shape; }
};

using Zeros = FilledShape<0>;
using Ones = FilledShape<1>;
using ZerosLike = FilledLike<0>;
using OnesLike = FilledLike<1>;

FEEDLINE_OPERATOR(Zeros, Schema("zeros", "Makes arrays of zeros.").inputs(0, 0).cpu());
FEEDLINE_OPERATOR(Ones, Schema("ones", "Makes arrays of ones.").inputs(0, 0).cpu());
FEEDLINE_OPERATOR(ZerosLike,
                  Schema("zeros_like",
                         "Makes zeros in the shape of its input, which it does not read.")
                      .inputs(1, 1, {InputUse::shape})
                      .cpu());
FEEDLINE_OPERATOR(OnesLike, Schema("ones_like",
                                   "Makes ones in the shape of its input, which it does not read.")
                                .inputs(1, 1, {InputUse::shape})
                                .cpu());
FEEDLINE_OPERATOR(Full, Schema("full", "Broadcasts its input to a shape.").cpu());
FEEDLINE_OPERATOR(
    FullLike,
    Schema(
        "full_like",
        "Broadcasts its second input to the shape and type of its first, which it does not read.")
        .inputs(2, 2, {InputUse::shape, InputUse::data})
        .cpu());

}  // namespace
}  // namespace feedline
