#include "core/fail.h"
#include "graph/program.h"
#include "kernels/reduce/scaling.h"
#include "ops/math/formula_operator.h"
#include "ops/reductions/reduced_axes.h"

namespace feedline {
namespace {

constexpr const char* kNormalizeDoc = R"(Computes ``scale * (input - mean) / stddev + shift``.

A mean or deviation that is not given is measured along the reduced axes. One that is given is a
number, or an array with an extent of 1 along those axes, which need not be named then. Where the
deviation is zero, the result is `shift`.)";

// What is subtracted from one sample, or from all, and what that is multiplied by.
struct Scaling {
  uint32_t axes = 0;
  Shape shape;
  reduce::ScalingRule rule;
  std::vector<std::byte> values;  // The means, and then the factors.
  std::vector<reduce::Moments> moments;

  size_t half() const { return shape.volume() * size_of(rule.type); }
  bool measures() const { return rule.finds_means || rule.finds_factors; }
};

class Normalize final : public Operator {
 public:
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    axes_.check();
    if (*ddof_ == INT32_MIN) fail_argument("expected `ddof` above {}, got {}", INT32_MIN, *ddof_);
    if (*batch_ && (mean_.varies() || stddev_.varies())) {
      fail_argument("expected `mean` and `stddev` to be numbers with batch=True, got a node");
    }
  }

  bool pools_samples() const { return *batch_ && !(mean_.given() && stddev_.given()); }

  void survey(const BatchContext& batch) const override {
    if (!pools_samples()) return;
    auto& scaling = batch.state<Scaling>();
    describe(batch.samples()[0], scaling);
    bool is_empty = true;
    for (const SampleContext& sample : batch.samples()) {
      check_same_kind(batch.samples()[0].input(), sample.input());
      const Shape& shape = sample.input().shape;
      is_empty &= shape.volume() == 0;
      if (reduced_shape(shape, scaling.axes) == scaling.shape) continue;
      fail_argument("expected samples that differ only along the reduced axes, got {} and {}",
                    to_string(batch.samples()[0].input().shape), to_string(shape));
    }
    set_values(batch.samples()[0], is_empty, scaling);
    if (device_ == Device::cpu) measure(batch.samples(), scaling);
  }

  void plan(const SampleContext& sample) const override {
    if (!pools_samples()) {
      describe(sample, sample.state<Scaling>());
      set_values(sample, sample.input().bytes() == 0, sample.state<Scaling>());
    }
    sample.plan_output({*dtype_, sample.input().shape, sample.input().layout});
  }

  void run(const SampleContext& sample) const override {
    if (!pools_samples()) measure({&sample, 1}, sample.state<Scaling>());
    arithmetic::evaluate(formula(sample), job(sample, scaling_of(sample).values.data()));
  }

  void launch(const BatchContext& batch) const override {
    const std::span<const SampleContext> samples = batch.samples();
    if (samples.empty()) return;
    const std::vector<std::byte*> values = place_on_gpu(samples, batch.gpu());
    if (scaling_of(samples[0]).measures()) measure_on_gpu(samples, values, batch.gpu());
    std::vector<arithmetic::Job> jobs;
    jobs.reserve(samples.size());
    for (size_t i = 0; i < samples.size(); ++i) {
      jobs.push_back(job(samples[i], values[pools_samples() ? 0 : i]));
    }
    arithmetic::evaluate(formula(samples[0]), jobs, batch.gpu());
  }

 private:
  using Given = SampleArg<std::vector<double>>;

  const Scaling& scaling_of(const SampleContext& sample) const {
    return pools_samples() ? sample.batch_state<Scaling>() : sample.state<Scaling>();
  }

  // With the input's rank; empty for one number.
  static std::optional<Shape> shape_of(const Given& given, const SampleContext& sample) {
    if (!given.given()) return {};
    const Shape own =
        given.varies() ? given.tensor(sample).shape : Shape{std::ssize(given.constant())};
    if (own.volume() == 1) return {};
    Shape shape;
    while (shape.rank() + own.rank() < sample.input().shape.rank()) shape.push_back(1);
    for (const int64_t extent : own) shape.push_back(extent);
    return shape;
  }

  // The axes, the shape and the rule.
  void describe(const SampleContext& sample, Scaling& scaling) const {
    const Tensor& input = sample.input();
    const std::optional<Shape> shapes[] = {shape_of(mean_, sample), shape_of(stddev_, sample)};
    scaling.axes = axes_.of(input);
    if (const auto& shape = shapes[0] ? shapes[0] : shapes[1]; shape && !axes_.given()) {
      for (int axis = 0; axis < shape->rank(); ++axis) {
        if ((*shape)[axis] != 1) scaling.axes &= ~(1U << axis);
      }
    }
    scaling.shape = reduced_shape(input.shape, scaling.axes);
    for (const std::optional<Shape>& shape : shapes) {
      if (!shape || *shape == scaling.shape) continue;
      fail_argument("expected `mean` and `stddev` to be numbers or of shape {} for {}, got {}",
                    to_string(scaling.shape), to_string(input.shape), to_string(*shape));
    }
    const bool is_double = size_of(input.dtype) == 8 || *dtype_ == DType::float64;
    const DType type = is_double ? DType::float64 : DType::float32;
    scaling.rule = {type, !mean_.given(), !stddev_.given(), *ddof_, *epsilon_, *scale_};
  }

  // Makes room for the values, and stores those that are given.
  void set_values(const SampleContext& sample, bool is_empty, Scaling& scaling) const {
    if (is_empty) {  // Nothing needs a value, however long the other axes are.
      scaling.axes = 0;
      scaling.shape = sample.input().shape;
    }
    scaling.values.resize(2 * scaling.half());
    const auto fill = [&](const Given& given, size_t start, const auto& adjust) {
      if (!given.given()) return;
      const std::vector<double> values = given(sample);
      for (int64_t i = 0, count = scaling.shape.volume(); i < count; ++i) {
        store_as<double>(scaling.values.data() + start, scaling.rule.type, i,
                         adjust(values[values.size() == 1 ? 0 : i]));
      }
    };
    fill(mean_, 0, [](double mean) { return mean; });
    fill(stddev_, scaling.half(), [&](double deviation) {
      const double factor = scaling.rule.factor(deviation * deviation);
      return deviation < 0 && *epsilon_ == 0 ? -factor : factor;
    });
  }

  static reduce::Job moments_job(const SampleContext& sample, const Scaling& scaling,
                                 reduce::Moments* to, std::vector<reduce::MomentsPart>& parts) {
    const Tensor& input = sample.input();
    parts.push_back({to, input.shape.volume() / std::max<int64_t>(scaling.shape.volume(), 1)});
    return {input.data, reinterpret_cast<std::byte*>(to), &input.shape, scaling.axes};
  }

  static void measure(std::span<const SampleContext> samples, Scaling& scaling) {
    if (!scaling.measures()) return;
    const int64_t count = scaling.shape.volume();
    scaling.moments.resize(samples.size() * count);
    std::vector<reduce::MomentsPart> parts;
    for (const SampleContext& sample : samples) {
      reduce::run(
          {reduce::Statistic::moments, sample.input().dtype},
          moments_job(sample, scaling, scaling.moments.data() + parts.size() * count, parts));
    }
    std::byte* values = scaling.values.data();
    const reduce::ScalingJob job{values, values + scaling.half(), count, 0,
                                 static_cast<int>(parts.size())};
    for (int64_t i = 0; i < count; ++i) reduce::find_scaling(scaling.rule, job, parts.data(), i);
  }

  // Memory for the values of each sample, or of the batch, with those that are given.
  std::vector<std::byte*> place_on_gpu(std::span<const SampleContext> samples,
                                       GpuQueue& queue) const {
    if (pools_samples()) samples = samples.first(1);
    size_t bytes = 0;
    for (const SampleContext& sample : samples) bytes += scaling_of(sample).values.size();
    auto* on_gpu = queue.scratch<std::byte>(bytes);
    auto* staged = mean_.given() || stddev_.given() ? queue.pinned<std::byte>(bytes) : nullptr;
    std::vector<std::byte*> places;
    size_t offset = 0;
    for (const SampleContext& sample : samples) {
      const std::vector<std::byte>& values = scaling_of(sample).values;
      if (staged != nullptr) std::ranges::copy(values, staged + offset);
      places.push_back(on_gpu + offset);
      offset += values.size();
    }
    if (staged != nullptr && bytes > 0) queue.copy(on_gpu, staged, bytes);
    return places;
  }

  void measure_on_gpu(std::span<const SampleContext> samples, std::span<std::byte* const> values,
                      GpuQueue& queue) const {
    int64_t total = 0;
    for (const SampleContext& sample : samples) total += scaling_of(sample).shape.volume();
    auto* moments = queue.scratch<reduce::Moments>(total);
    std::vector<reduce::Job> reductions;
    std::vector<reduce::MomentsPart> parts;
    std::vector<reduce::ScalingJob> jobs;
    const int pooled = pools_samples() ? static_cast<int>(samples.size()) : 1;
    for (int i = 0; i < std::ssize(samples); ++i) {
      const Scaling& scaling = scaling_of(samples[i]);
      const int64_t count = scaling.shape.volume();
      if (i % pooled == 0)
        jobs.push_back({values[i], values[i] + scaling.half(), count, i, pooled});
      reductions.push_back(moments_job(samples[i], scaling, moments, parts));
      moments += count;
    }
    reduce::launch({reduce::Statistic::moments, samples[0].input().dtype}, reductions, queue);
    reduce::launch_scaling(scaling_of(samples[0]).rule, jobs,
                           queue.upload<reduce::MomentsPart>(parts), queue);
  }

  const arithmetic::Formula& formula(const SampleContext& sample) const {
    const DType input = sample.input().dtype, real = scaling_of(sample).rule.type;
    return formulas_.get(static_cast<uint64_t>(input), [&] {
      std::string text = "$0 $1 - $2 *";
      if (*shift_ != 0) text += fmt::format(" float32:{} +", *shift_);
      const DType types[] = {input, real, real};
      auto compiled = arithmetic::compile(arithmetic::parse_expression(text, 3), types);
      compiled.output = *dtype_;
      compiled.is_wide |= size_of(*dtype_) == 8;
      return compiled;
    });
  }

  arithmetic::Job job(const SampleContext& sample, const std::byte* values) const {
    const Scaling& scaling = scaling_of(sample);
    const Tensor& input = sample.input();
    return {sample.output().data,
            &input.shape,
            {{{input.data, &input.shape},
              {values, &scaling.shape},
              {values + scaling.half(), &scaling.shape}}}};
  }

  ReducedAxes axes_{this};
  Arg<bool> batch_{this, "batch", false,
                   "Whether to measure over all samples of a batch together."};
  Given mean_{this, "mean", "What to subtract; by default it is measured."};
  Given stddev_{this, "stddev", "What to divide by; by default it is measured about the mean."};
  Arg<int> ddof_{this, "ddof", 0, "A measured variance divides by the count less this."};
  Arg<double> epsilon_{this, "epsilon", 0.0, "Is added to the variance."};
  Arg<double> scale_{this, "scale", 1.0, "The deviation that the output is to have."};
  Arg<double> shift_{this, "shift", 0.0, "The mean that the output is to have."};
  Arg<DType> dtype_{this, "dtype", DType::float32, "The output's type, as in `cast`."};
  Device device_ = Device::cpu;
  FormulaCache formulas_;
};

FEEDLINE_OPERATOR(Normalize,
                  Schema("normalize", kNormalizeDoc).cpu().gpu().sees_batch().gpu_within(1e-5));

// A survey makes samples wait for one another, which only batch=True needs.
void drop_needless_surveys(Program& program) {
  static const Schema alone = [] {
    Schema schema = find_schema("normalize");
    schema.has_survey = false;
    return schema;
  }();
  for (ProgramNode& node : program.nodes) {
    const auto* op = dynamic_cast<const Normalize*>(node.op.get());
    if (op != nullptr && !op->pools_samples()) node.schema = &alone;
  }
}

[[maybe_unused]] const bool kRegisteredSurveyPass = register_pass(drop_needless_surveys);

}  // namespace
}  // namespace feedline
