#include "io/containers/coco.h"

#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "io/containers/checksums.h"
#include "io/file.h"
#include "io/file_index.h"
#include "ops/readers/reader.h"
#include "ops/readers/storage_arguments.h"
#include "ops/readers/whole_file.h"

namespace feedline {
namespace {

class CocoReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    if (json_->empty() == saved_->empty()) {
      fail_argument("expected `annotations_file` or `preprocessed_annotations`, got {}",
                    json_->empty() ? "neither" : "both");
    }
    if (!saved_->empty() && images_.given()) {
      fail_argument("expected `images` or `preprocessed_annotations`, got both");
    }
    if (images_.given() && images_->empty())
      fail_argument("expected `images` to name an image, got []");
    if (*pixel_masks_ && has_polygons()) {
      fail_argument("expected `pixelwise_masks` or `polygon_masks`, got both");
    }
    if (*old_polygons_ && *polygons_)
      fail_argument("expected `masks` or `polygon_masks`, got both");
    if (*saves_ && save_folder_->empty()) {
      fail_argument("expected `save_preprocessed_annotations_dir` to say where to save, got none");
    }
  }

  int output_count() const override {
    return 3 + (has_polygons() ? 2 : static_cast<int>(*pixel_masks_)) + static_cast<int>(*ids_);
  }
  int64_t record_count() const override { return std::ssize(all().images); }

  void open(const PipelineSetup&) override {
    const StorageOptions storage = storage_.options();
    if (saved_->empty()) {
      const coco::Selection selection{*threshold_, *skips_empty_, *crowds_, !*keeps_classes_};
      const bool with_masks = has_polygons() || *pixel_masks_ || *saves_;
      data_ = {coco::read_json(*json_, storage, selection, *images_, with_masks), selection, *ltrb_,
               *ratio_};
    } else {
      data_ = coco::load(*saved_, storage);
      check_saved_options();
    }
    if (record_count() == 0) {
      fail_data(R"(expected images to read in "{}", got none)", without_secrets(*json_ + *saved_));
    }
    if (*saves_) coco::save(data_, *save_folder_);
    names_ = FileIndex(root_.value_or(parent_of(*json_)));
    for (const coco::Image& image : all().images) names_.add(all().string(image.name), 0);
    folder_.emplace(names_.root(), storage);
  }

  void run(const SampleContext& sample) const override {
    const coco::Image& image = all().images[sample.record()];
    sample.set_source(names_.source(sample.record()));
    emit_whole_file(File(*folder_, names_.name(sample.record())), sample);

    if (data_.ratio || *pixel_masks_) check_size(image);
    emit_boxes(sample, image);
    if (has_polygons()) emit_polygons(sample, image);
    if (*pixel_masks_) emit_mask(sample, image);
    if (!*ids_) return;
    if (!std::in_range<int32_t>(image.id))
      fail_data("expected an image ID of 32 bits, got {}", image.id);
    *sample.allocate_output({DType::int32, {1}}, output_count() - 1).as<int32_t>() =
        static_cast<int32_t>(image.id);
  }

  uint64_t fingerprint() const override {
    uint64_t hash = 0;
    for (const coco::Image& image : all().images) {
      hash =
          crc64(crc64(hash, all().string(image.name)), std::array{image.id, image.objects.size()});
    }
    return hash;
  }

  Shape extent(int64_t record) const override {
    const coco::Image& image = all().images[record];
    check_size(image);
    return {image.height, image.width};
  }

 private:
  const coco::Annotations& all() const { return data_.annotations; }
  bool has_polygons() const { return *polygons_ || *old_polygons_; }

  void check_saved_options() const {
    const auto check = [&](const auto& argument, auto saved) {
      if (!argument.given() || *argument == saved) return;
      fail_argument("expected the `{}` that the annotations were saved with, {}, got {}",
                    argument.name(), saved, *argument);
    };
    check(threshold_, data_.selection.size_threshold);
    check(skips_empty_, data_.selection.skip_empty);
    check(crowds_, data_.selection.include_crowds);
    check(keeps_classes_, !data_.selection.remap_classes);
    check(ltrb_, data_.ltrb);
    check(ratio_, data_.ratio);
  }

  static void check_size(const coco::Image& image) {
    if (image.height > 0 && image.width > 0) return;
    fail_data("expected a height and a width for image {}, got ({}, {})", image.id, image.height,
              image.width);
  }

  coco::Point scaled(coco::Point point, const coco::Image& image) const {
    if (!data_.ratio) return point;
    return {point.x / static_cast<float>(image.width), point.y / static_cast<float>(image.height)};
  }

  void emit_boxes(const SampleContext& sample, const coco::Image& image) const {
    auto* corners =
        sample.allocate_output({DType::float32, {image.objects.size(), 4}}, 1).as<coco::Point>();
    auto* labels = sample.allocate_output({DType::int32, {image.objects.size()}}, 2).as<int32_t>();
    for (const coco::Object& object : image.objects.in(all().objects)) {
      const auto [left, top, width, height] = object.box;
      *corners++ = scaled({left, top}, image);
      *corners++ = scaled(
          data_.ltrb ? coco::Point{left + width, top + height} : coco::Point{width, height}, image);
      *labels++ = object.label;
    }
  }

  void emit_polygons(const SampleContext& sample, const coco::Image& image) const {
    const auto objects = image.objects.in(all().objects);
    int64_t polygon_count = 0, point_count = 0;
    for (const coco::Object& object : objects) {
      polygon_count += object.polygons.size();
      for (const coco::Run polygon : object.polygons.in(all().polygons))
        point_count += polygon.size();
    }
    auto* rows = sample.allocate_output({DType::int32, {polygon_count, 3}}, 3).as<int32_t>();
    auto* points = sample.allocate_output({DType::float32, {point_count, 2}}, 4).as<coco::Point>();
    const int unit = *old_polygons_ ? 2 : 1;
    for (int32_t number = 0, done = 0; number < std::ssize(objects); ++number) {
      for (const coco::Run polygon : objects[number].polygons.in(all().polygons)) {
        *rows++ = number;
        *rows++ = done * unit;
        for (const coco::Point point : polygon.in(all().points))
          points[done++] = scaled(point, image);
        *rows++ = done * unit;
      }
    }
  }

  void emit_mask(const SampleContext& sample, const coco::Image& image) const {
    check_pixel_count("a mask", image.width, image.height);
    const Tensor& mask =
        sample.allocate_output({DType::int32, {image.height, image.width, 1}, "HWC"}, 3);
    const Buffer scratch = allocate(Memory::host, mask.bytes(), 0);
    coco::draw_labels(all(), image, reinterpret_cast<int32_t*>(scratch.get()), mask.as<int32_t>());
  }

  Arg<std::string> json_{this, "annotations_file", "", "The JSON file."};
  Arg<std::string> root_{this, "file_root",
                         "The images' folder; by default, that of `annotations_file`."};
  Arg<std::vector<std::string>> images_{
      this, "images", "The `file_name`s to read, in order; by default all, in order of ID."};
  Arg<bool> ltrb_{this, "ltrb", false,
                  "Whether a box ends with its right and bottom, instead of its width and height."};
  Arg<bool> ratio_{this, "ratio", false,
                   "Whether boxes and vertices are fractions of the image's size."};
  Arg<float> threshold_{
      this, "size_threshold", 0.1F,
      "Objects whose box is narrower or lower than this many pixels are left out."};
  Arg<bool> skips_empty_{this, "skip_empty", false, "Whether to leave out images with no objects."};
  Arg<bool> crowds_{this, "include_iscrowd", true, "Whether to keep objects marked `iscrowd`."};
  Arg<bool> keeps_classes_{this, "avoid_class_remapping", false,
                           "Whether a label is the category's ID, instead of its place in the list "
                           "of categories, from 1."};
  Arg<bool> polygons_{this, "polygon_masks", false,
                      "Whether to return polygons, as rows of (object, first vertex, end vertex), "
                      "and the vertices, as rows of (x, y)."};
  Arg<bool> old_polygons_{this, "masks", false,
                          "Deprecated: `polygon_masks`, counting coordinates instead of vertices."};
  Arg<bool> pixel_masks_{this, "pixelwise_masks", false,
                         "Whether to return an image of labels. Where objects overlap, the largest "
                         "label wins; the background is 0."};
  Arg<bool> ids_{this, "image_ids", false, "Whether to return the image's ID, last."};
  Arg<std::string> saved_{this, "preprocessed_annotations", "",
                          "A folder of saved annotations, which load faster than JSON. The options "
                          "that they were saved with hold."};
  Arg<bool> saves_{this, "save_preprocessed_annotations", false,
                   "Whether to save the annotations."};
  Arg<std::string> save_folder_{this, "save_preprocessed_annotations_dir", "",
                                "The folder to save them in."};
  StorageArguments storage_{this};
  coco::Preprocessed data_;
  FileIndex names_;
  std::optional<Folder> folder_;
};

FEEDLINE_OPERATOR(
    CocoReader, Reader::schema("readers.coco",
                               "Reads a data set in COCO's format, and returns each image's bytes, "
                               "its boxes and their labels, and then any masks and ID."));

}  // namespace
}  // namespace feedline
