// COCO's object annotations, in flat arrays.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/storage.h"

namespace feedline::coco {

/// Some items of one of the arrays of `Annotations`.
struct Run {
  uint64_t begin = 0, end = 0;

  int64_t size() const { return static_cast<int64_t>(end - begin); }
  template <class Items>
  auto in(const Items& items) const {
    return std::span(items).subspan(begin, end - begin);
  }
};

struct Image {
  int64_t id = 0;
  int32_t height = 0, width = 0;  ///< 0 if not given.
  Run name;                       ///< In `text`.
  Run objects;
};

/// Its mask is polygons, or else run lengths, which are numbers or compressed into text.
struct Object {
  std::array<float, 4> box{};  ///< Left, top, width and height, in pixels.
  int32_t label = 0;
  int32_t mask_height = 0, mask_width = 0;
  int32_t is_compressed = 0;
  Run polygons;
  Run lengths;  ///< In `lengths`, or in `text`.
};

inline constexpr float kLargestCoordinate = 1e8F;

struct Point {
  float x, y;
};

struct Annotations {
  std::vector<Image> images;
  std::vector<Object> objects;
  std::vector<Run> polygons;  ///< In `points`.
  std::vector<Point> points;
  std::vector<uint32_t> lengths;
  std::string text;

  std::string_view string(Run run) const {
    return std::string_view(text).substr(run.begin, run.size());
  }
};

/// Which images and objects are kept.
struct Selection {
  float size_threshold = 0;
  bool skip_empty = false;
  bool include_crowds = true;
  bool remap_classes = true;
};

/// The images are those that `names` lists, or else all, in order of ID.
Annotations read_json(const std::string& path, const StorageOptions& storage,
                      const Selection& selection, std::span<const std::string> names,
                      bool with_masks);

/// Annotations with the options that they were saved under. See docs/formats.md.
struct Preprocessed {
  Annotations annotations;
  Selection selection;
  bool ltrb = false, ratio = false;
};

void save(const Preprocessed& data, const std::string& folder);
Preprocessed load(const std::string& folder, const StorageOptions& storage);

/// Gives each pixel the largest label among the objects that cover it, or 0. `scratch` and `pixels`
/// each have room for the image.
void draw_labels(const Annotations& annotations, const Image& image, int32_t* scratch,
                 int32_t* pixels);

}  // namespace feedline::coco
