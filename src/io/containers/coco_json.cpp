#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "core/fail.h"
#include "io/containers/coco.h"
#include "io/json.h"

namespace feedline::coco {
namespace {

int32_t to_int32(Json value, int64_t least) {
  const int64_t number = value.integer();
  if (number < least || number > INT32_MAX) {
    value.fail_expected(fmt::format("a number from {} to {}", least, INT32_MAX));
  }
  return static_cast<int32_t>(number);
}

float to_coordinate(Json value) {
  const double number = value.number();
  if (std::abs(number) > kLargestCoordinate) value.fail_expected("a coordinate");
  return static_cast<float>(number);
}

std::optional<Json> find_given(Json object, std::string_view key) {
  const auto value = object.find(key);
  return value && !value->is_null() ? value : std::nullopt;
}

class Parser {
 public:
  Parser(const Selection& selection, bool with_masks)
      : selection_(selection), with_masks_(with_masks) {}

  Annotations parse(Json root) && {
    for (const Json image : root["images"]) add_image(image);
    if (const auto categories = find_given(root, "categories")) {
      for (const Json category : *categories) {
        labels_.try_emplace(category["id"].integer(), static_cast<int32_t>(labels_.size() + 1));
      }
    }
    if (const auto objects = find_given(root, "annotations")) {
      for (const Json object : *objects) add_object(object);
    }
    group_objects();
    return std::move(result_);
  }

 private:
  Run add_text(std::string_view text) {
    result_.text += text;
    return {result_.text.size() - text.size(), result_.text.size()};
  }

  void add_image(Json json) {
    const Json id = json["id"], name = json["file_name"];
    if (!places_.try_emplace(id.integer(), result_.images.size()).second) {
      id.fail_expected("an ID that no other image has");
    }
    if (name.string().find('\0') != std::string_view::npos) name.fail_expected("a file name");
    Image image{.id = id.integer(), .name = add_text(name.string())};
    if (const auto height = find_given(json, "height")) image.height = to_int32(*height, 0);
    if (const auto width = find_given(json, "width")) image.width = to_int32(*width, 0);
    result_.images.push_back(image);
  }

  void add_object(Json json) {
    // A subset is often made by leaving out images alone.
    const auto place = places_.find(json["image_id"].integer());
    if (place == places_.end()) return;
    if (!selection_.include_crowds) {
      if (const auto crowd = find_given(json, "iscrowd"); crowd && crowd->boolean()) return;
    }
    Object object;
    if (const auto box = find_given(json, "bbox"); box && box->size() > 0) {
      if (box->size() != 4) box->fail_expected("four numbers");
      float* next = object.box.data();
      for (const Json value : *box) *next++ = to_coordinate(value);
    }
    if (std::min(object.box[2], object.box[3]) < selection_.size_threshold) return;
    object.label = label_of(json["category_id"]);
    if (const auto mask = with_masks_ ? find_given(json, "segmentation") : std::nullopt) {
      mask->is_object() ? add_lengths(*mask, object) : add_polygons(*mask, object);
    }
    result_.objects.push_back(object);
    owners_.push_back(place->second);
  }

  int32_t label_of(Json id) const {
    if (!selection_.remap_classes) return to_int32(id, INT32_MIN);
    const auto found = labels_.find(id.integer());
    if (found == labels_.end()) id.fail_expected(R"(an ID that "categories" lists)");
    return found->second;
  }

  void add_polygons(Json polygons, Object& object) {
    object.polygons.begin = result_.polygons.size();
    for (const Json polygon : polygons) {
      if (polygon.size() % 2 != 0) polygon.fail_expected("pairs of coordinates");
      const size_t first = result_.points.size();
      for (auto value = polygon.begin(), end = polygon.end(); value != end; ++value) {
        const float x = to_coordinate(*value);
        result_.points.push_back({x, to_coordinate(*++value)});
      }
      result_.polygons.push_back({first, result_.points.size()});
    }
    object.polygons.end = result_.polygons.size();
  }

  void add_lengths(Json mask, Object& object) {
    const Json size = mask["size"], counts = mask["counts"];
    if (size.size() != 2) size.fail_expected("a height and a width");
    object.mask_height = to_int32(*size.begin(), 0);
    object.mask_width = to_int32(*++size.begin(), 0);
    if (counts.is_string()) {
      object.is_compressed = 1;
      object.lengths = add_text(counts.string());
      return;
    }
    object.lengths.begin = result_.lengths.size();
    for (const Json count : counts) result_.lengths.push_back(to_int32(count, 0));
    object.lengths.end = result_.lengths.size();
  }

  // A counting sort, which keeps each image's objects in the file's order.
  void group_objects() {
    for (const size_t owner : owners_) ++result_.images[owner].objects.end;
    uint64_t total = 0;
    for (Image& image : result_.images) {
      total += std::exchange(image.objects, {total, total}).end;
    }
    std::vector<Object> grouped(total);
    for (size_t i = 0; i < total; ++i) {
      grouped[result_.images[owners_[i]].objects.end++] = result_.objects[i];
    }
    result_.objects = std::move(grouped);
  }

  const Selection& selection_;
  bool with_masks_;
  Annotations result_;
  std::unordered_map<int64_t, size_t> places_;  // Of the images, by ID.
  std::unordered_map<int64_t, int32_t> labels_;
  std::vector<size_t> owners_;  // The image of each object.
};

std::vector<Image> find_images(const Annotations& annotations, std::span<const std::string> names,
                               const std::string& path) {
  std::unordered_map<std::string_view, const Image*> by_name;
  for (const Image& image : annotations.images) {
    by_name.try_emplace(annotations.string(image.name), &image);
  }
  std::vector<Image> images;
  for (const std::string& name : names) {
    const auto found = by_name.find(name);
    if (found == by_name.end()) {
      fail_argument(R"(expected `images` that "{}" lists, got "{}")", without_secrets(path), name);
    }
    images.push_back(*found->second);
  }
  return images;
}

}  // namespace

Annotations read_json(const std::string& path, const StorageOptions& storage,
                      const Selection& selection, std::span<const std::string> names,
                      bool with_masks) {
  Annotations annotations =
      Parser(selection, with_masks).parse(JsonDocument::read(path, storage).root());
  std::ranges::sort(annotations.images, {}, &Image::id);
  if (!names.empty()) annotations.images = find_images(annotations, names, path);
  if (selection.skip_empty) {
    std::erase_if(annotations.images, [](const Image& image) { return image.objects.size() == 0; });
  }
  return annotations;
}

}  // namespace feedline::coco
