#include <cmath>

#include "core/fail.h"
#include "ops/tensor/collage.h"

namespace feedline {
namespace {

constexpr const char* kMultiPasteDoc = R"(Pastes rectangles of several images onto a black canvas.

The images are one from each input, or the samples of one input that `in_ids` lists. Anchors and
shapes hold a (y, x) pair for each paste, and may vary by frame. Later pastes cover earlier ones.
Each rectangle must lie inside its image and the canvas. Inputs are HWC or FHWC.)";

using Pair = std::array<int64_t, 2>;

/// Which paste of which frame.
struct PasteIndex {
  size_t paste, pastes;
  int64_t frame, frames;
};

/// A pair for each paste, in pixels or in shares of an extent.
class PairArguments {
 public:
  PairArguments(Operator* owner, const char* name, const char* doc, const char* relative_name,
                const char* relative_doc)
      : pixels_(owner, name, doc), shares_(owner, relative_name, relative_doc) {}

  void check() const {
    if (pixels_.given() && shares_.given()) {
      fail_argument("expected either `{}` or `{}`, got both", pixels_.name(), shares_.name());
    }
  }

  std::optional<Pair> operator()(const SampleContext& sample, const PasteIndex& index,
                                 const Pair& whole, bool rounds_up = false) const {
    if (pixels_.given()) {
      const auto [y, x] = read(pixels_, sample, index);
      return Pair{y, x};
    }
    if (!shares_.given()) return std::nullopt;
    const auto scaled = [&](float share, int64_t extent) {
      const float pixels = share * static_cast<float>(extent);
      return to_coordinate(rounds_up ? std::ceil(pixels) : pixels, shares_.name());
    };
    const auto [y, x] = read(shares_, sample, index);
    return Pair{scaled(y, whole[0]), scaled(x, whole[1])};
  }

 private:
  template <class T>
  static std::array<T, 2> read(const SampleArg<std::vector<T>>& argument,
                               const SampleContext& sample, const PasteIndex& index) {
    const std::vector<T> values = argument.at_frame(sample, index.frame, index.frames);
    if (values.size() != 2 * index.pastes) {
      fail_argument("expected `{}` to have a pair for each of {} pastes, got {} values",
                    argument.name(), index.pastes, values.size());
    }
    return {values[2 * index.paste], values[2 * index.paste + 1]};
  }

  SampleArg<std::vector<int>> pixels_;
  SampleArg<std::vector<float>> shares_;
};

Pair sides_of(const Shape& images) {
  return {images[images.rank() - 3], images[images.rank() - 2]};
}

Shape with_sides(Shape images, const Pair& sides) {
  images[images.rank() - 3] = sides[0];
  images[images.rank() - 2] = sides[1];
  return images;
}

Region rectangle(const Shape& images, int64_t frame, const Pair& anchor, const Pair& sides) {
  Region region{with_sides(whole_region(images).anchor, anchor), with_sides(images, sides)};
  if (images.rank() == 4) {
    region.anchor[0] = frame;
    region.extent[0] = 1;
  }
  return region;
}

Layout pasted_layout(const TensorDesc& input) {
  const int rank = input.shape.rank();
  const Layout layout = rank == 4 ? "FHWC" : "HWC";
  if (layout.size() != rank || !(input.layout.empty() || input.layout == layout)) {
    fail_argument(R"(expected HWC images or FHWC sequences, got shape {} and layout "{}")",
                  to_string(input.shape), input.layout.view());
  }
  return layout;
}

// Adds what the pastes of one frame leave visible of each other, and of the canvas.
void add_visible_parts(std::span<const Piece> pastes, const Region& canvas, Collage& collage) {
  const auto uncovered = [&](const Region& region, size_t first_above) {
    std::vector<Region> parts{region};
    for (const Piece& above : pastes.subspan(first_above)) cut_out(above.target, parts);
    return parts;
  };
  for (size_t i = 0; i < pastes.size(); ++i) {
    for (const Region& part : uncovered(pastes[i].target, i + 1)) {
      Piece& piece = collage.pieces.emplace_back(pastes[i]);
      for (int axis = 0; axis < part.anchor.rank(); ++axis) {
        piece.source_anchor[axis] += part.anchor[axis] - piece.target.anchor[axis];
      }
      piece.target = part;
    }
  }
  for (const Region& part : uncovered(canvas, 0)) collage.blanks.push_back(part);
}

class MultiPaste : public CollageOperator {
  void configure(const NodeSetup& setup) override {
    if (ids_.given() && setup.input_count != 1) {
      fail_argument("expected one input with `in_ids`, got {}", setup.input_count);
    }
    for (const PairArguments* pairs : {&from_, &shapes_, &to_}) pairs->check();
  }

  void describe(const SampleContext& sample, Collage& collage) const override {
    TensorDesc& output = collage.output;
    output.layout = pasted_layout(sample.input());
    output.dtype = dtype_.value_or(output.dtype);
    std::vector<Piece> pastes = sources(sample);
    output.shape = canvas_shape(sample, pastes);
    const int64_t frames = output.shape.rank() == 4 ? output.shape[0] : 1;
    constexpr int64_t kMostFrames = 1 << 16;  // Each is planned by itself.
    if (frames > kMostFrames) {
      fail_argument("expected at most {} frames, got shape {}", kMostFrames,
                    to_string(output.shape));
    }
    for (int64_t frame = 0; frame < frames; ++frame) {
      for (size_t i = 0; i < pastes.size(); ++i) {
        place(sample, {i, pastes.size(), frame, frames}, output.shape, pastes[i]);
      }
      add_visible_parts(pastes, rectangle(output.shape, frame, {}, sides_of(output.shape)),
                        collage);
    }
  }

  std::vector<Piece> sources(const SampleContext& sample) const {
    std::vector<Piece> pastes;
    for (int i = 0; !ids_.given() && i < sample.input_count(); ++i) {
      pasted_layout(sample.input(i));
      pastes.push_back({.input = i, .source_shape = sample.input(i).shape});
    }
    for (const int id : ids_(sample)) {
      if (id < 0 || id >= sample.batch_size()) {
        fail_argument("expected `in_ids` from 0 to {}, got {}", sample.batch_size() - 1, id);
      }
      pastes.push_back({.source_shape = sample.peer_input(id).shape, .sample = id});
    }
    return pastes;
  }

  Shape canvas_shape(const SampleContext& sample, std::span<const Piece> pastes) const {
    Shape canvas = pastes.empty() ? sample.input().shape : pastes[0].source_shape;
    if (size_.given()) {
      const std::vector<int> size = size_(sample);
      if (size.size() != 2 || size[0] < 0 || size[1] < 0) {
        fail_argument("expected `output_size` to be (height, width), got {}",
                      to_string(Value(size)));
      }
      canvas = with_sides(canvas, {size[0], size[1]});
    }
    for (const Piece& paste : pastes) {
      const Shape& shape = paste.source_shape;
      if ((size_.given() ? with_sides(shape, sides_of(canvas)) : shape) == canvas) continue;
      fail_data("expected images with the same {}, got shapes {} and {}",
                size_.given() ? "channels and frames" : "shape, or `output_size`",
                to_string(pastes[0].source_shape), to_string(shape));
    }
    return canvas;
  }

  void place(const SampleContext& sample, const PasteIndex& index, const Shape& canvas,
             Piece& paste) const {
    const Pair image = sides_of(paste.source_shape);
    const Pair from = from_(sample, index, image).value_or(Pair{});
    const Pair sides =
        shapes_(sample, index, image, true).value_or(Pair{image[0] - from[0], image[1] - from[1]});
    if (sides[0] < 0 || sides[1] < 0) {
      fail_argument("expected paste {} to have no negative extent, got ({}, {})", index.paste,
                    sides[0], sides[1]);
    }
    const Region source = rectangle(paste.source_shape, index.frame, from, sides);
    check_inside(source, paste.source_shape);
    paste.source_anchor = source.anchor;
    paste.target = rectangle(canvas, index.frame,
                             to_(sample, index, sides_of(canvas)).value_or(Pair{}), sides);
    if (!is_inside(paste.target, canvas)) {
      fail_data("expected paste {} inside the canvas of shape {}, got shape {} at {}", index.paste,
                to_string(canvas), to_string(paste.target.extent), to_string(paste.target.anchor));
    }
  }

  SampleArg<std::vector<int>> ids_{this, "in_ids", "The samples of the batch to paste, in order."};
  SampleArg<std::vector<int>> size_{
      this, "output_size",
      "The canvas's (height, width). By default that of the images, which must agree."};
  PairArguments from_{this, "in_anchors",
                      "Each rectangle's corner in its image; by default (0, 0).", "in_anchors_rel",
                      "The same in shares of the image's extents, rounded down."};
  PairArguments shapes_{this, "shapes",
                        "Each rectangle's extents; by default the rest of its image.", "shapes_rel",
                        "The same in shares of the image's extents, rounded up."};
  PairArguments to_{this, "out_anchors",
                    "Each rectangle's corner on the canvas; by default (0, 0).", "out_anchors_rel",
                    "The same in shares of the canvas's extents, rounded down."};
  Arg<DType> dtype_{this, "dtype",
                    "The output's type, converted to as by `cast`; by default the first input's."};
};

FEEDLINE_OPERATOR(MultiPaste,
                  Schema("multi_paste", kMultiPasteDoc).inputs(1, 64).cpu().gpu().sees_batch());

}  // namespace
}  // namespace feedline
