#include <cstring>

#include "core/fail.h"
#include "ops/recipes/mix_operator.h"
#include "ops/recipes/mosaic.h"
#include "ops/shared/shares.h"
#include "ops/warp/planes.h"

namespace feedline {
namespace {

class LayOutMosaic final : public Operator {
  enum Input { kImage, kBoxes, kLabels };
  using Box = std::array<float, 4>;

  struct Plan {
    MosaicLayout layout;
    std::vector<Box> boxes;
    std::vector<std::byte> labels;
  };

 public:
  void configure(const NodeSetup&) override {
    if (size_->empty() || size_->size() > 2 || std::ranges::min(*size_) < 1 ||
        std::ranges::max(*size_) > kMaxResizeExtent) {
      fail_argument("expected `size` to be 1 or 2 values from 1 to {}, got {}", kMaxResizeExtent,
                    to_string(Value(std::vector<int64_t>(size_->begin(), size_->end()))));
    }
    check_bounds(center_, 0, 1);
    checked_share(*min_visible_, min_visible_.name());
  }

  int output_count() const override { return 3; }

  // All that can be wrong with a sample is found here, before it can become a tile of others.
  void survey(const BatchContext& batch) const override {
    const SampleContext* first = nullptr;
    batch.for_each([&](const SampleContext& sample) {
      const Tensor &image = sample.input(kImage), &boxes = sample.input(kBoxes);
      const Shape& labels = sample.input(kLabels).shape;
      const Planes planes(image);
      planes.require_images();
      if (boxes.dtype != DType::float32 || boxes.shape.rank() != 2 || boxes.shape[1] != 4) {
        fail_data("expected float32 boxes of shape (N, 4), got {} of shape {}",
                  to_string(boxes.dtype), to_string(boxes.shape));
      }
      if (labels.rank() == 0 || labels[0] != boxes.shape[0]) {
        fail_data("expected a label for each of {} boxes, got shape {}", boxes.shape[0],
                  to_string(labels));
      }
      if (first == nullptr) first = &sample;
      const Tensor& first_image = first->input(kImage);
      if (planes.resized({}, image.dtype) != Planes(first_image).resized({}, first_image.dtype)) {
        fail_argument("expected images that differ only in height and width, got shape {} after {}",
                      to_string(image.shape), to_string(first_image.shape));
      }
      if (one_label(sample) != one_label(*first)) {
        fail_data("expected labels that differ only in number, got shape {} after {}",
                  to_string(labels), to_string(first->input(kLabels).shape));
      }
    });
    auto& live = batch.state<std::vector<int>>();
    live.clear();
    for (const SampleContext& sample : batch.samples()) live.push_back(sample.index());
  }

  void plan(const SampleContext& sample) const override {
    auto& plan = sample.state<Plan>();
    plan.layout = draw(sample);
    plan.boxes.clear();
    plan.labels.clear();
    for (const MosaicLayout::Tile& tile : plan.layout.tiles) add_boxes(sample, tile, plan);

    TensorDesc labels = sample.input(kLabels).desc();
    labels.shape[0] = std::ssize(plan.boxes);
    sample.plan_output({DType::int32, {sizeof(MosaicLayout) / sizeof(int)}}, kImage);
    sample.plan_output({DType::float32, {std::ssize(plan.boxes), 4}}, kBoxes);
    sample.plan_output(labels, kLabels);
  }

  void run(const SampleContext& sample) const override {
    const auto& plan = sample.state<Plan>();
    std::memcpy(sample.output(kImage).data, &plan.layout, sizeof plan.layout);
    std::ranges::copy(plan.boxes, sample.output(kBoxes).as<Box>());
    std::ranges::copy(plan.labels, sample.output(kLabels).data);
  }

 private:
  static TensorDesc one_label(const SampleContext& sample) {
    TensorDesc label = sample.input(kLabels).desc();
    label.shape[0] = 1;
    return label;
  }

  MosaicLayout draw(const SampleContext& sample) const {
    RandomStream random = sample.random();
    const auto& live = sample.batch_state<std::vector<int>>();
    std::vector<int> others = live;
    std::erase(others, sample.index());
    std::array<int, 4> chosen{sample.index()};
    for (size_t i = 1; i < chosen.size(); ++i) {
      if (others.empty()) others = live;  // A small batch has to repeat samples.
      std::swap(others[random.next_below(others.size())], others.back());
      chosen[i] = others.back();
      others.pop_back();
    }
    std::swap(chosen[0], chosen[random.next_below(chosen.size())]);

    MosaicLayout layout{size_->back(), size_->front()};
    const auto meet = [&](int extent) {
      return static_cast<int>(draw_between(center_->front(), center_->back(), random) * extent);
    };
    const int centre_x = meet(layout.width), centre_y = meet(layout.height);
    for (size_t i = 0; i < chosen.size(); ++i) {
      const warp::Extents image = Planes(sample.peer_input(chosen[i], kImage)).size();
      const int left = i % 2 == 0 ? centre_x - image.width : centre_x;
      const int top = i < 2 ? centre_y - image.height : centre_y;
      Window window{std::max(left, 0), std::max(top, 0)};
      window.width = std::min(left + image.width, layout.width) - window.x;
      window.height = std::min(top + image.height, layout.height) - window.y;
      layout.tiles[i] = {chosen[i], window, window.x - left, window.y - top};
    }
    return layout;
  }

  void add_boxes(const SampleContext& sample, const MosaicLayout::Tile& tile, Plan& plan) const {
    const Tensor& boxes = sample.peer_input(tile.sample, kBoxes);
    const Tensor& labels = sample.peer_input(tile.sample, kLabels);
    const warp::Extents image = Planes(sample.peer_input(tile.sample, kImage)).size();
    const Window& window = tile.window;
    const struct {
      int image, canvas, start, length, first;
    } axes[2] = {{image.width, plan.layout.width, window.x, window.width, tile.x},
                 {image.height, plan.layout.height, window.y, window.height, tile.y}};

    for (int64_t i = 0; i < boxes.shape[0]; ++i) {
      Box box = boxes.as<const Box>()[i];
      double visible = 1;
      for (int a = 0; a < 2; ++a) {
        const auto& axis = axes[a];
        const double scale = *normalized_ ? axis.image : 1, unit = *normalized_ ? axis.canvas : 1;
        const double low = box[a] * scale - axis.first, high = box[a + 2] * scale - axis.first;
        const double start = std::max(low, 0.), end = std::min<double>(high, axis.length);
        visible *= end > start ? (end - start) / (high - low) : 0;
        box[a] = static_cast<float>((axis.start + start) / unit);
        box[a + 2] = static_cast<float>((axis.start + end) / unit);
      }
      if (!(visible > 0 && visible >= *min_visible_)) continue;
      plan.boxes.push_back(box);
      const size_t bytes = labels.bytes() / labels.shape[0];
      plan.labels.insert(plan.labels.end(), labels.data + i * bytes, labels.data + (i + 1) * bytes);
    }
  }

  Arg<std::vector<int>> size_{this, "size", required,
                              "The canvas's (height, width), or one number for both."};
  Arg<std::vector<double>> center_{this,
                                   "center_range",
                                   {0.25, 0.75},
                                   "Where the images may meet, as shares of the canvas's sides."};
  Arg<double> min_visible_{this, "min_visible", 0.1,
                           "The share of a box's area that must be left."};
  Arg<bool> normalized_{this, "normalized", true,
                        "Whether boxes are in shares of their image's sides."};
};

// The last input only makes the operator wait until it is known which images are good.
FEEDLINE_OPERATOR(LayOutMosaic,
                  Schema("_mosaic_layout",
                         "Chooses and places the tiles of `mosaic`, and moves their boxes.")
                      .cpu()
                      .inputs(4, 4, {InputUse::shape, InputUse::parameter})
                      .random()
                      .sees_batch());

}  // namespace
}  // namespace feedline
