#include "core/fail.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

constexpr const char* kSubscriptDoc = R"(Slices axes by Python's rules, for `x[...]`.

An index leaves an axis of extent 1. The inputs after the first are the bounds that vary.)";

constexpr int kBoundsPerSubscript = 3;

ViewAxis sliced(ViewAxis axis, std::optional<int64_t> start, std::optional<int64_t> stop,
                int64_t step) {
  if (step == 0) fail_argument("expected a step other than 0 on axis {}, got 0", axis.source);
  const int64_t extent = axis.extent;
  // A longer step changes nothing, and could overflow a stride.
  step = std::clamp(step, -extent - 1, extent + 1);
  const int64_t low = step > 0 ? 0 : -1, high = low + extent;
  const auto place = [&](int64_t bound) {
    return std::clamp(bound < 0 ? bound + extent : bound, low, high);
  };
  const int64_t first = start ? place(*start) : step > 0 ? low : high;
  const int64_t end = stop ? place(*stop) : step > 0 ? high : low;
  const int64_t distance = step > 0 ? end - first : first - end;
  return {axis.source, distance > 0 ? (distance - 1) / std::abs(step) + 1 : 0, first, step};
}

ViewAxis indexed(ViewAxis axis, int64_t index) {
  if (index < -axis.extent || index >= axis.extent) {
    fail_data("expected an index within the extent {} of axis {}, got {}, which is out of range",
              axis.extent, axis.source, index);
  }
  return {axis.source, 1, index < 0 ? index + axis.extent : index};
}

class Subscript : public ViewOperator {
  void configure(const NodeSetup& setup) override {
    const auto count = static_cast<int>(kinds_->size());
    const auto is_known = [&](int source) { return source >= -1 && source < setup.input_count; };
    if (std::ssize(*sources_) != count * kBoundsPerSubscript ||
        values_->size() != sources_->size() || *leading_ < 0 || *leading_ > count ||
        !std::ranges::all_of(*sources_, is_known)) {
      fail_argument("expected three known sources and values for each of {} subscripts, got {}",
                    count, to_string(Value(*sources_)));
    }
  }

  void describe(const SampleContext& sample, View& view) const override {
    const auto count = static_cast<int>(kinds_->size());
    if (count > view.rank) {
      fail_argument("expected at most {} subscripts for shape {}, got {}", view.rank,
                    to_string(view.shape()), count);
    }
    for (int i = 0; i < count; ++i) {
      ViewAxis& axis = view.axes[i < *leading_ ? i : view.rank - count + i];
      const auto part = [&](int which) { return bound(sample, i * kBoundsPerSubscript + which); };
      axis = (*kinds_)[i] == 'i' ? indexed(axis, part(0).value_or(0))
                                 : sliced(axis, part(0), part(1), part(2).value_or(1));
    }
  }

  std::optional<int64_t> bound(const SampleContext& sample, int place) const {
    const int source = (*sources_)[place];
    if (source < 0) return std::nullopt;
    if (source == 0) return (*values_)[place];
    const Tensor& tensor = sample.input(source);
    if (is_floating(tensor.dtype) || tensor.dtype == DType::boolean) {
      fail_argument("expected a subscript of an integer type, got {}", to_string(tensor.dtype));
    }
    return read_tensor<int64_t>(tensor, "subscript");
  }

  Arg<std::string> kinds_{this, "kinds", required,
                          "For each subscript, i for an index or s for a slice."};
  Arg<int> leading_{this, "leading", required, "How many subscripts stand before the ellipsis."};
  Arg<std::vector<int>> sources_{
      this, "sources", required,
      "For each start, stop and step: -1 if it is left out, 0 if it is in `values`, or its input."};
  Arg<std::vector<int64_t>> values_{this, "values", required,
                                    "The constant bounds, placed as in `sources`."};
};

FEEDLINE_OPERATOR(Subscript, Schema("_subscript", kSubscriptDoc)
                                 .inputs(1, 1 + kBoundsPerSubscript * kMaxRank,
                                         {InputUse::data, InputUse::parameter})
                                 .cpu()
                                 .gpu());

}  // namespace
}  // namespace feedline
