#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>

#include "core/fail.h"
#include "io/containers/bytes.h"
#include "io/containers/checksums.h"
#include "io/containers/coco.h"
#include "io/file.h"

namespace feedline::coco {
namespace {

constexpr std::string_view kMagic = "FEEDCOCO";
constexpr uint32_t kVersion = 1;

static_assert(sizeof(Image) == 48 && sizeof(Object) == 64, "These are stored as they are.");

std::string path_in(const std::string& folder) {
  return (std::filesystem::path(folder) / "annotations.feedline").string();
}

// One list of the fields serves both directions.
template <class Data, class Archive>
void visit_fields(Data& data, Archive& archive) {
  auto& [annotations, selection, ltrb, ratio] = data;
  archive.number(selection.size_threshold);
  for (auto* flag : {&selection.skip_empty, &selection.include_crowds, &selection.remap_classes,
                     &ltrb, &ratio}) {
    archive.number(*flag);
  }
  archive.list(annotations.images);
  archive.list(annotations.objects);
  archive.list(annotations.polygons);
  archive.list(annotations.points);
  archive.list(annotations.lengths);
  archive.list(annotations.text);
}

struct Saver {
  std::string bytes;

  void number(auto value) { append_bytes(bytes, value); }
  void list(const auto& items) {
    number(uint64_t{items.size()});
    bytes.append(reinterpret_cast<const char*>(items.data()), std::span(items).size_bytes());
  }
};

struct Loader {
  std::string_view left;
  bool is_sound = true;

  void take(void* to, size_t bytes) {
    is_sound &= bytes <= left.size();
    if (is_sound) left.remove_prefix(left.copy(static_cast<char*>(to), bytes));
  }
  void number(auto& value) { take(&value, sizeof value); }
  void number(bool& flag) {
    uint8_t byte = 0;
    number(byte);
    flag = byte != 0;
  }
  void list(auto& items) {
    uint64_t count = 0;
    number(count);
    is_sound &= count <= left.size() / sizeof(items[0]);
    items.resize(is_sound ? count : 0);
    take(items.data(), std::span(items).size_bytes());
  }
};

bool is_consistent(const Annotations& all) {
  const auto fits = [](Run run, size_t size) { return run.begin <= run.end && run.end <= size; };
  const auto is_image = [&](const Image& image) {
    return image.height >= 0 && image.width >= 0 && fits(image.name, all.text.size()) &&
           fits(image.objects, all.objects.size());
  };
  const auto is_point = [](Point point) {
    return std::abs(point.x) <= kLargestCoordinate && std::abs(point.y) <= kLargestCoordinate;
  };
  const auto is_object = [&](const Object& object) {
    return fits(object.polygons, all.polygons.size()) &&
           fits(object.lengths, object.is_compressed != 0 ? all.text.size() : all.lengths.size());
  };
  return std::ranges::all_of(all.images, is_image) && std::ranges::all_of(all.objects, is_object) &&
         std::ranges::all_of(all.points, is_point) &&
         std::ranges::all_of(all.polygons, [&](Run run) { return fits(run, all.points.size()); });
}

// Several ranks may save at once, and others may be reading.
void replace_file(const std::string& path, std::string_view bytes) {
  std::string draft = path + ".XXXXXX";
  const int descriptor = mkostemp(draft.data(), O_CLOEXEC);
  bool is_written = descriptor >= 0 && fchmod(descriptor, 0644) == 0;
  while (is_written && !bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor, bytes.data(), bytes.size()));
    is_written = count > 0;
    if (is_written) bytes.remove_prefix(count);
  }
  if (descriptor >= 0) is_written &= close(descriptor) == 0;
  if (is_written && std::rename(draft.c_str(), path.c_str()) == 0) return;
  const std::string reason = std::generic_category().message(errno);
  if (descriptor >= 0) unlink(draft.c_str());
  fail_argument(R"(cannot write "{}": {})", path, reason);
}

}  // namespace

void save(const Preprocessed& data, const std::string& folder) {
  if (is_remote(folder)) {
    fail_argument(R"(expected a local folder to save in, got "{}")", without_secrets(folder));
  }
  Saver saver{std::string(kMagic)};
  saver.number(kVersion);
  visit_fields(data, saver);
  saver.number(crc64(0, saver.bytes));
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(folder, reported_by_the_write);
  replace_file(path_in(folder), saver.bytes);
}

Preprocessed load(const std::string& folder, const StorageOptions& storage) {
  const std::string path = path_in(folder);
  if (!is_remote(path) && access(path.c_str(), F_OK) != 0 &&
      access((folder + "/boxes.dat").c_str(), F_OK) == 0) {
    fail_data(R"(expected annotations that feedline saved in "{}", got DALI's; save them again)",
              folder);
  }
  const std::string bytes = read_whole(path, storage);
  Loader loader{bytes, bytes.starts_with(kMagic) && bytes.size() >= kMagic.size() + 12};
  Preprocessed data;
  if (loader.is_sound) {
    if (const auto version = feedline::load<uint32_t>(bytes, kMagic.size()); version != kVersion) {
      fail_data(R"(expected version {} of "{}", got {})", kVersion, without_secrets(path), version);
    }
    loader.left.remove_suffix(8);
    loader.is_sound = crc64(0, loader.left) == feedline::load<uint64_t>(bytes, loader.left.size());
    loader.left.remove_prefix(kMagic.size() + 4);
    visit_fields(data, loader);
  }
  if (!loader.is_sound || !is_consistent(data.annotations)) {
    fail_data(R"(expected saved annotations in "{}", got a truncated or damaged file)",
              without_secrets(path));
  }
  return data;
}

}  // namespace feedline::coco
