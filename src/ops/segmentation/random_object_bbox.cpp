#include <cmath>
#include <limits>
#include <utility>

#include "feedline/operator.h"
#include "kernels/components.h"
#include "ops/shared/axes.h"
#include "ops/shared/region.h"
#include "ops/shared/shares.h"
#include "ops/shared/vector_output.h"

namespace feedline {
namespace {

constexpr const char* kObjectBoxDoc = R"(Picks an object in a label map, and gives its bounding box.

An object is a set of equal labels that are joined by their faces, in any number of dimensions. A
class is drawn among those with an object that is large enough, and then one of its objects. If
there is none, or with a chance of 1 - `foreground_prob`, the box is the whole input. Outputs are
int32, in the order of the input's axes.)";

struct ClassWeight {
  int64_t label;
  double weight;
};

/// Which labels count, and how much.
class ClassArguments {
 public:
  struct Choice {
    int background;
    std::vector<ClassWeight> classes;  ///< Empty if all other labels count alike.
  };

  explicit ClassArguments(Operator* owner)
      : classes_(owner, "classes",
                 "The labels that count as objects; by default all but `background`."),
        weights_(
            owner, "class_weights",
            "How often each of `classes` is drawn, relative to the others. Without `classes`, the "
            "labels count up from 0, leaving out `background`."),
        background_(owner, "background", 0,
                    "The label of what is no object. If `classes` has 0, the default is one below "
                    "their least.") {}

  bool given() const { return classes_.given() || weights_.given(); }

  Choice operator()(const SampleContext& sample) const {
    Choice choice{background_(sample)};
    std::vector<int> labels = classes_(sample);
    std::vector<double> weights =
        weights_.given() ? weights_(sample) : std::vector<double>(labels.size(), 1);
    for (int label = 0; !classes_.given() && labels.size() < weights.size(); ++label) {
      if (label != choice.background) labels.push_back(label);
    }
    if (labels.size() != weights.size()) {
      fail_argument("expected one of `class_weights` for each of {} classes, got {}", labels.size(),
                    weights.size());
    }
    if (std::ranges::count(labels, choice.background) > 0) {
      const int least = std::ranges::min(labels);
      if (background_.given() || least == std::numeric_limits<int>::min()) {
        fail_argument("expected a `background` that is not one of `classes`, got {}",
                      choice.background);
      }
      choice.background = least - 1;
    }
    for (size_t i = 0; i < labels.size(); ++i) {
      if (!(weights[i] >= 0 && std::isfinite(weights[i])))
        fail_argument("expected `class_weights` of 0 or more, got {}", weights[i]);
      choice.classes.push_back({labels[i], weights[i]});
    }
    return choice;
  }

 private:
  SampleArg<std::vector<int>> classes_;
  SampleArg<std::vector<double>> weights_;
  SampleArg<int> background_;
};

// Among the classes that have an object. With no list of classes, all of those count alike.
std::optional<int64_t> draw_class(std::span<const Component> objects,
                                  const std::vector<ClassWeight>* listed, RandomStream& random) {
  std::vector<int64_t> present(objects.size());
  std::ranges::transform(objects, present.begin(), &Component::label);
  std::ranges::sort(present);
  present.erase(std::unique(present.begin(), present.end()), present.end());
  if (listed == nullptr)
    return present.empty() ? std::nullopt
                           : std::optional(present[random.next_below(present.size())]);

  std::optional<int64_t> drawn;
  double total = 0;
  for (const auto& [label, weight] : *listed) {
    if (weight == 0 || !std::ranges::binary_search(present, label)) continue;
    total += weight;
    if (random.next_unit() * total < weight) drawn = label;
  }
  return drawn;
}

class RandomObjectBox : public Operator {
  void configure(const NodeSetup&) override {
    if (*format_ != "anchor_shape" && *format_ != "start_end" && *format_ != "box") {
      fail_argument(R"(expected `format` to be "anchor_shape", "start_end" or "box", got "{}")",
                    *format_);
    }
    if (*ignores_class_ && (classes_.given() || *gives_class_)) {
      fail_argument(
          "expected no `classes`, `class_weights` or `output_class` with `ignore_class`, got one");
    }
    if (largest_.value_or(1) < 1)
      fail_argument("expected `k_largest` of 1 or more, got {}", *largest_);
  }
  int output_count() const override { return (*format_ == "box" ? 1 : 2) + int{*gives_class_}; }

  void run(const SampleContext& sample) const override {
    const Tensor& labels = sample.input();
    const int rank = labels.shape.rank();
    constexpr int64_t kMost = std::numeric_limits<int32_t>::max();
    if (is_floating(labels.dtype) || rank == 0 ||
        std::max(labels.shape.volume(), std::ranges::max(labels.shape)) > kMost) {
      fail_argument("expected an array of fewer than 2^31 integer labels, got {} of shape {}",
                    to_string(labels.dtype), to_string(labels.shape));
    }
    const ClassArguments::Choice choice = classes_(sample);
    Component whole{choice.background, {}, {}};
    std::copy(labels.shape.begin(), labels.shape.end(), whole.end.begin());
    write(sample, pick(sample, choice).value_or(whole), rank);
  }

  std::optional<Component> pick(const SampleContext& sample,
                                const ClassArguments::Choice& choice) const {
    const int rank = sample.input().shape.rank();
    const auto least = one_for_each_axis(threshold_.given() ? threshold_(sample) : std::vector{0},
                                         rank, threshold_.name());
    RandomStream random = sample.random();
    if (random.next_unit() >= checked_share(chance_(sample), chance_.name())) return std::nullopt;

    std::vector<Component> objects = find_components(sample.input(), choice.background);
    for (int axis = 0; threshold_.given() && axis < rank; ++axis) {
      std::erase_if(objects, [&](const Component& object) {
        return object.end[axis] - object.start[axis] < least[axis];
      });
    }
    if (!*ignores_class_) {
      const auto label = draw_class(objects, classes_.given() ? &choice.classes : nullptr, random);
      std::erase_if(objects, [&](const Component& object) { return object.label != label; });
    }
    if (objects.empty()) return std::nullopt;
    if (!largest_.given() || std::ssize(objects) <= *largest_)
      return objects[random.next_below(objects.size())];

    std::vector<std::pair<int64_t, size_t>> by_volume;
    for (const Component& object : objects) {
      int64_t volume = 1;
      for (int axis = 0; axis < rank; ++axis) volume *= object.end[axis] - object.start[axis];
      by_volume.emplace_back(-volume, by_volume.size());
    }
    const auto drawn = by_volume.begin() + static_cast<int64_t>(random.next_below(*largest_));
    std::nth_element(by_volume.begin(), drawn, by_volume.end());
    return objects[drawn->second];
  }

  void write(const SampleContext& sample, const Component& object, int rank) const {
    std::array<int32_t, 2 * kMaxRank> numbers{};
    for (int axis = 0; axis < rank; ++axis) {
      numbers[axis] = object.start[axis];
      numbers[rank + axis] =
          object.end[axis] - (*format_ == "anchor_shape" ? object.start[axis] : 0);
    }
    const int parts = *format_ == "box" ? 1 : 2, length = 2 * rank / parts;
    for (int part = 0; part < parts; ++part)
      output_vector<int32_t>(sample, std::span(numbers).subspan(part * length, length), part);
    if (!*gives_class_) return;
    if (!std::in_range<int32_t>(object.label))
      fail_data("expected a class that int32 holds, got {}", object.label);
    *sample.allocate_output({DType::int32}, parts).as<int32_t>() =
        static_cast<int32_t>(object.label);
  }

  ClassArguments classes_{this};
  SampleArg<float> chance_{this, "foreground_prob", 1,
                           "The chance that an object is picked at all."};
  SampleArg<std::vector<int>> threshold_{
      this, "threshold", "The least extents of an object's box: one number, or one for each axis."};
  Arg<int> largest_{this, "k_largest",
                    "If given, only this many objects with the largest boxes are drawn from."};
  Arg<bool> ignores_class_{this, "ignore_class", false,
                           "Whether to draw among all objects, with no class first. Different "
                           "labels still make different objects."};
  Arg<std::string> format_{
      this, "format", "anchor_shape",
      R"("anchor_shape" and "start_end" give two outputs; "box" gives the start and the end in one.)"};
  Arg<bool> gives_class_{this, "output_class", false,
                         "Whether a last output is the object's label, or the background's."};
};

FEEDLINE_OPERATOR(
    RandomObjectBox,
    Schema("segmentation.random_object_bbox", kObjectBoxDoc).cpu().computed().random());

}  // namespace
}  // namespace feedline
