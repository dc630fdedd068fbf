#include "ops/recipes/pair_mixer.h"

#include <cmath>

#include "core/fail.h"
#include "ops/random/beta.h"
#include "ops/shared/shares.h"
#include "ops/warp/planes.h"

namespace feedline {
namespace {

struct Pairing {
  std::vector<int> partners;  // By place in the batch.
  RandomStream shared_draws;
};

void pair_live_samples(const BatchContext& batch) {
  auto& pairing = batch.state<Pairing>();
  pairing.partners.resize(batch.size());
  pairing.shared_draws = batch.sample(0).random();
  const auto live = batch.samples();
  for (size_t i = 0; i < live.size(); ++i) {
    pairing.partners[live[(i + 1) % live.size()].index()] = live[i].index();
  }
}

bool is_class_number(const Tensor& label, int classes) {
  return label.shape.volume() == 1 && (classes > 1 || !is_floating(label.dtype));
}

}  // namespace

struct PairMixer::Draw {
  double own_share = 1;
  std::optional<Window> cut;
};

void PairMixer::configure(const NodeSetup& setup) {
  on_gpu_ = setup.device == Device::gpu;
  if (*classes_ < 1) fail_argument("expected `num_classes` of 1 or more, got {}", *classes_);
  checked_share(*probability_, probability_.name());
  checked_share(*smoothing_, smoothing_.name());
}

void PairMixer::check_alpha(const Arg<double>& alpha) {
  if (!(*alpha >= 1e-6 && *alpha <= 1e6)) {
    fail_argument("expected `{}` from 1e-6 to 1e6, got {}", alpha.name(), *alpha);
  }
}

void PairMixer::check_label(const Tensor& label) const {
  if (is_class_number(label, *classes_)) {
    const auto number = read_tensor<int64_t>(label, "label");
    if (number < 0 || number >= *classes_) {
      fail_data("expected a label from 0 to {}, got {}", *classes_ - 1, number);
    }
  } else if (label.shape.volume() != *classes_) {
    fail_data("expected a class number or {} weights as the label, got shape {}", *classes_,
              to_string(label.shape));
  }
}

// All that can be wrong with a sample is found here, before it can become a partner.
void PairMixer::survey(const BatchContext& batch) const {
  const bool may_cut = odds().cut_probability > 0;
  const Shape* shape = nullptr;
  batch.for_each([&](const SampleContext& sample) {
    check_mixed_type(sample.input());
    if (may_cut) Planes(sample.input()).require_images();
    check_label(sample.input(1));
    if (shape == nullptr) shape = &sample.input().shape;
    if (sample.input().shape != *shape) {
      fail_argument("expected samples of one shape, got {} after {}",
                    to_string(sample.input().shape), to_string(*shape));
    }
  });
  pair_live_samples(batch);
}

PairMixer::Draw PairMixer::draw(const SampleContext& sample) const {
  RandomStream random = *per_batch_ ? sample.batch_state<Pairing>().shared_draws : sample.random();
  if (random.next_unit() >= *probability_ || sample.input().bytes() == 0) return {};
  const Odds given = odds();
  if (random.next_unit() >= given.cut_probability) {
    return {draw_beta(given.blend_alpha, given.blend_alpha, random)};
  }
  const double half_side = std::sqrt(1 - draw_beta(given.cut_alpha, given.cut_alpha, random)) / 2;
  const auto span = [&](int extent) {
    const auto centre = static_cast<int>(random.next_below(extent));
    const auto half = static_cast<int>(half_side * extent);
    const int start = std::max(centre - half, 0);
    return std::pair(start, std::min(centre + half, extent) - start);
  };
  const warp::Extents size = Planes(sample.input()).size();
  const auto [x, width] = span(size.width);
  const auto [y, height] = span(size.height);
  return {1 - static_cast<double>(width) * height / size.pixels(), Window{x, y, width, height}};
}

void PairMixer::plan(const SampleContext& sample) const {
  sample.state<Draw>() = draw(sample);
  sample.plan_output(sample.input().desc());
  sample.plan_output({DType::float32, {*classes_}}, 1);
}

void PairMixer::launch(const BatchContext& batch) const {
  pair_live_samples(batch);  // A file may have failed on the GPU since the survey.
  MixOperator::launch(batch);
}

void PairMixer::add_label(const Tensor& label, double weight, float* soft) const {
  if (is_class_number(label, *classes_)) {
    soft[read_tensor<int64_t>(label, "label")] += static_cast<float>(weight);
    return;
  }
  for (const double share : read_tensor<std::vector<double>>(label, "label")) {
    *soft++ += static_cast<float>(weight * share);
  }
}

void PairMixer::add_work(const SampleContext& sample, mix::Work& work) const {
  const int partner = sample.batch_state<Pairing>().partners[sample.index()];
  const Tensor &own = sample.input(), &other = sample.peer_input(partner);
  const Tensor &image = sample.output(), &label = sample.output(1);
  const auto& [own_share, cut] = sample.state<Draw>();

  std::byte* staged = on_gpu_ ? sample.temporary(Memory::pinned, label.bytes()) : label.data;
  auto* soft = reinterpret_cast<float*>(staged);
  std::fill_n(soft, *classes_, static_cast<float>(*smoothing_ / *classes_));
  add_label(sample.input(1), (1 - *smoothing_) * own_share, soft);
  add_label(sample.peer_input(partner, 1), (1 - *smoothing_) * (1 - own_share), soft);
  if (on_gpu_) work.copies.push_back({label.data, staged, label.bytes()});

  if (!cut && own_share < 1) {
    work.blends.push_back({image.data, own.data, other.data, own.shape.volume(),
                           static_cast<float>(own_share), static_cast<float>(1 - own_share),
                           own.dtype});
    return;
  }
  work.copies.push_back({image.data, own.data, own.bytes()});
  if (cut) add_copied(image, *cut, other, cut->x, cut->y, work.patches);
}

}  // namespace feedline
