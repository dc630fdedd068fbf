#include "core/fail.h"
#include "ops/boxes/window_arguments.h"
#include "ops/shared/random_crop_arguments.h"
#include "ops/shared/region.h"
#include "ops/shared/shares.h"
#include "ops/shared/vector_output.h"

namespace feedline {
namespace {

constexpr const char* kBoxCropDoc =
    R"(Draws a crop that overlaps a sample's boxes enough, as SSD does.

The inputs are boxes in shares of the image, and optionally their labels. The outputs are the
window's anchor and shape (x first, for `slice`), the boxes that it keeps, in shares of the window
and clipped to it, their labels if there are any, and their indices if those are asked for.

A threshold is drawn, and then up to `num_attempts` windows. This repeats until a window meets its
threshold and keeps a box; a sample with no boxes takes any window. When the attempts run out, the
best window so far is taken, or the whole image if none had an allowed aspect ratio.)";

class RandomBoxCrop : public Operator {
  static constexpr int kDefaultAttemptLimit = 100000;

  void configure(const NodeSetup& setup) override {
    has_labels_ = setup.input_count > 1;
    window_.check();
    if (layout_.given() && has_ends_.given())
      fail_argument("expected either `bbox_layout` or `ltrb`, got both");
    layout_for(Shape{});
    if (thresholds_->empty()) fail_argument("expected at least one of `thresholds`, got none");
    for (const float threshold : *thresholds_) checked_share(threshold, thresholds_.name());
    checked_share(*least_kept_, least_kept_.name());
    if (*metric_ != "iou" && *metric_ != "overlap") {
      fail_argument(R"(expected `threshold_type` to be "iou" or "overlap", got "{}")", *metric_);
    }
    uses_union_ = *metric_ == "iou";
    if (*attempts_ < 1) fail_argument("expected `num_attempts` of 1 or more, got {}", *attempts_);
    if (*total_attempts_ > kMostCropAttempts) {
      fail_argument("expected `total_num_attempts` of at most {}, got {}", kMostCropAttempts,
                    *total_attempts_);
    }
  }
  int output_count() const override { return 3 + int{has_labels_} + int{*gives_indices_}; }

  void run(const SampleContext& sample) const override {
    const BoxLayout layout = layout_for(sample.input().shape);
    const std::vector<Box> boxes = layout.read(sample.input());
    check_boxes(boxes);
    if (has_labels_) check_labels(sample.input(1).shape, std::ssize(boxes));

    const std::optional<CropWindow> chosen = search(sample, boxes, layout.dimensions());
    const CropWindow window = chosen.value_or(CropWindow{});
    std::vector<Box> kept;
    std::vector<int32_t> indices;
    for (int32_t i = 0; i < std::ssize(boxes); ++i) {
      if (chosen && !keeps(window.shares, boxes[i])) continue;
      kept.push_back(seen_through(window.shares, boxes[i]));
      indices.push_back(i);
    }
    output_vector<float>(sample, std::span(window.anchor).first(layout.dimensions()));
    output_vector<float>(sample, std::span(window.extent).first(layout.dimensions()), 1);
    layout.write(kept, sample, 2);
    if (has_labels_) output_rows(sample, sample.input(1), indices, 3);
    if (*gives_indices_) output_vector<int32_t>(sample, indices, output_count() - 1);
  }

  BoxLayout layout_for(const Shape& boxes) const {
    if (layout_.given()) return BoxLayout(*layout_);
    if (boxes.rank() == 2 && boxes[1] == 6) return BoxLayout(*has_ends_ ? "xyzXYZ" : "xyzWHD");
    return BoxLayout(*has_ends_ ? "xyXY" : "xyWH");
  }

  static void check_boxes(std::span<const Box> boxes) {
    // Annotations are often rounded to a hundredth of a pixel; boxes in pixels are far beyond this.
    constexpr float kTolerance = 1e-3F;
    for (const Box& box : boxes) {
      for (int axis = 0; axis < Box::kMaxDimensions; ++axis) {
        if (box.start[axis] >= -kTolerance && box.extent(axis) >= 0 &&
            box.end[axis] <= 1 + kTolerance)
          continue;
        fail_data(
            "expected boxes that run forwards between 0 and 1, got box {} from {} to {} in {}",
            &box - boxes.data(), box.start[axis], box.end[axis], "xyz"[axis]);
      }
    }
  }

  // Nothing stands for no crop.
  std::optional<CropWindow> search(const SampleContext& sample, std::span<const Box> boxes,
                                   int dimensions) const {
    const WindowArguments::Sizes sizes = window_.sizes(sample, dimensions);
    const size_t choices = thresholds_->size() + (*allows_no_crop_ && !window_.is_fixed() ? 1 : 0);
    const int limit = *total_attempts_ > 0 ? *total_attempts_ : kDefaultAttemptLimit;
    RandomStream random = sample.random();
    std::optional<CropWindow> best;
    std::pair<bool, float> best_merit{false, -1};
    size_t choice = 0;
    for (int attempt = 0; attempt < limit; ++attempt) {
      if (attempt % *attempts_ == 0) choice = random.next_below(choices);
      if (choice == thresholds_->size()) return std::nullopt;
      const std::optional<CropWindow> window = window_.draw(sizes, random);
      if (!window) continue;
      if (boxes.empty()) return window;
      const std::pair merit{
          std::ranges::any_of(boxes, [&](const Box& box) { return keeps(window->shares, box); }),
          overlap(window->shares, boxes)};
      if (merit.first && merit.second >= (*thresholds_)[choice]) return window;
      if (merit > best_merit) {
        best = window;
        best_merit = merit;
      }
    }
    if (!best && *total_attempts_ <= 0) {
      fail_argument(
          "expected `scaling` to allow a window with `aspect_ratio`, got none in {} attempts",
          limit);
    }
    return best;
  }

  float overlap(const Box& window, std::span<const Box> boxes) const {
    float least = 1, most = 0;
    for (const Box& box : boxes) {
      const float shared = box.clipped(window).volume();
      const float whole = uses_union_ ? box.volume() + window.volume() - shared : box.volume();
      const float share = whole > 0 ? shared / whole : 0;
      least = std::min(least, share);
      most = std::max(most, share);
    }
    return *needs_all_ ? least : most;
  }

  bool keeps(const Box& window, const Box& box) const {
    if (least_kept_.given()) {
      const float shared = box.clipped(window).volume();
      return shared > 0 && shared >= *least_kept_ * box.volume();
    }
    for (int axis = 0; axis < Box::kMaxDimensions; ++axis) {
      const float centre = (box.start[axis] + box.end[axis]) / 2;
      if (centre < window.start[axis] || centre >= window.end[axis]) return false;
    }
    return true;
  }

  static Box seen_through(const Box& window, const Box& box) {
    Box seen = box.clipped(window);
    for (int axis = 0; axis < Box::kMaxDimensions; ++axis) {
      seen.start[axis] = (seen.start[axis] - window.start[axis]) / window.extent(axis);
      seen.end[axis] = (seen.end[axis] - window.start[axis]) / window.extent(axis);
    }
    return seen;
  }

  WindowArguments window_{this};
  Arg<std::vector<float>> thresholds_{
      this, "thresholds", {0.0F}, "The least overlaps to draw from."};
  Arg<std::string> metric_{
      this, "threshold_type", "iou",
      R"(What a box's overlap is: "iou" for intersection over union, or "overlap" for the share of the box that is in the window.)"};
  Arg<bool> needs_all_{this, "all_boxes_above_threshold", true,
                       "Whether every box must meet the threshold, instead of any."};
  Arg<bool> allows_no_crop_{
      this, "allow_no_crop", true,
      "Whether keeping the whole image is one more choice beside the thresholds."};
  Arg<int> attempts_{this, "num_attempts", 1,
                     "How many windows are tried before another threshold is drawn."};
  Arg<int> total_attempts_{this, "total_num_attempts", -1,
                           "How many windows are tried in all; 100,000 unless this is positive."};
  Arg<float> least_kept_{this, "bbox_prune_threshold",
                         "If given, a box is kept when at least this share of it, and more than "
                         "none, is in the window. "
                         "Otherwise it is kept when its centre is."};
  Arg<Layout> layout_{
      this, "bbox_layout",
      R"(A box's numbers: x, y and z are starts, X, Y and Z ends, and W, H and D extents. By default "xyXY" or "xyzXYZ".)"};
  Arg<bool> has_ends_{this, "ltrb", true, R"(The older way to choose: False means "xyWH".)"};
  Arg<bool> gives_indices_{this, "output_bbox_indices", false,
                           "Whether a last output lists the boxes that were kept."};
  bool has_labels_ = false;
  bool uses_union_ = true;
};

FEEDLINE_OPERATOR(RandomBoxCrop,
                  Schema("random_bbox_crop", kBoxCropDoc).inputs(1, 2).cpu().computed().random());

}  // namespace
}  // namespace feedline
