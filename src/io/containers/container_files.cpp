#include "io/containers/container_files.h"

#include <algorithm>

#include "core/exhaustion.h"
#include "core/fail.h"
#include "core/side_by_side.h"
#include "core/warnings.h"
#include "io/byte_source.h"
#include "io/containers/bytes.h"
#include "io/containers/checksums.h"
#include "io/containers/tfrecord.h"

namespace feedline {
namespace {

using namespace std::string_view_literals;

constexpr int64_t kHeadBytes = 1024;

void refuse_other_compression(std::string_view head) {
  const std::string_view kind = head.starts_with("\x28\xb5\x2f\xfd")                  ? "zstd"
                                : head.starts_with("\xfd\x37zXZ\0"sv)                 ? "xz"
                                : head.starts_with("PK\3\4")                          ? "zip"
                                : head.starts_with("BZh") && head.find("1AY&SY") == 4 ? "bzip2"
                                                                                      : "";
  if (!kind.empty()) fail_data("expected a plain or gzip file, got {} data; unpack it", kind);
}

}  // namespace

ContainerFiles::ContainerFiles(const std::vector<std::string>& paths, const StorageOptions& storage)
    : folder_("", storage), slots_(std::min(paths.size(), descriptor_share())) {
  for (const std::string& path : paths) {
    if (path.find('\0') != std::string::npos) {
      fail_argument("expected paths without zero bytes, got one in entry {}", files_.size());
    }
    files_.push_back({path, without_secrets(path)});
    any_is_remote_ |= is_remote(path);
  }
  for_each([&](int file) { inspect(file); });
}

void ContainerFiles::inspect(int file) {
  Container& container = files_[file];
  auto opened =
      std::make_shared<const File>(folder_, container.path.c_str(), ByteRange{0, kHeadBytes});
  container.size = opened->size();
  const std::string head = ByteSource::of(*opened).text(0, std::min(container.size, kHeadBytes));
  container.head_hash = crc64(0, head);
  // A TFRecord file begins with a length, which can look like any signature.
  if (!is_tfrecord_header(head)) {
    container.is_gzip = head.starts_with("\x1f\x8b\x08");
    refuse_other_compression(head);
  }
  if (opened->is_remote()) container.remote = std::move(opened);
}

std::optional<int> ContainerFiles::find_gzip() const {
  const auto found = std::ranges::find_if(files_, &Container::is_gzip);
  if (found == files_.end()) return std::nullopt;
  return static_cast<int>(found - files_.begin());
}

uint64_t ContainerFiles::fingerprint() const {
  std::string facts;
  for (const Container& container : files_) {
    append_bytes(facts, container.size);
    append_bytes(facts, container.head_hash);
  }
  return crc64(0, facts);
}

std::shared_ptr<const File> ContainerFiles::open(int file) const {
  const Container& container = files_[file];
  if (container.remote) return container.remote;
  Slot& slot = slots_[file % slots_.size()];
  {
    const std::lock_guard lock(slot.mutex);
    if (slot.file == file) return slot.opened;
  }
  auto opened = std::make_shared<const File>(folder_, container.path.c_str());
  if (opened->size() != container.size) {
    fail_data("expected the {} bytes that the file had at the start, got {}", container.size,
              opened->size());
  }
  std::shared_ptr<const File> evicted = opened;  // Closed after the lock is released.
  const std::lock_guard lock(slot.mutex);
  slot.file = file;
  slot.opened.swap(evicted);
  return opened;
}

void ContainerFiles::read(int file, int64_t offset, std::span<std::byte> to) const {
  open(file)->read(offset, to);
}

std::string ContainerFiles::read(int file, Stretch stretch) const {
  return ByteSource::of(*open(file)).text(stretch.offset, stretch.size);
}

ByteStream ContainerFiles::stream(int file, std::string_view bookmark, bool reads_little) const {
  return {open(file), files_[file].remote && !reads_little, files_[file].is_gzip, bookmark};
}

IndexText ContainerFiles::read_index(const std::string& path) const {
  std::string bytes;
  try {
    const File file(folder_, path.c_str());
    bytes = ByteSource::of(file).text(0, file.size());
  } catch (const Error& error) {
    fail(error.kind(), R"(its index "{}": {})", without_secrets(path), error.what());
  }
  return {path, std::move(bytes)};
}

Error ContainerFiles::blame(int file, const Error& error) const {
  return {error.kind(), fmt::format(R"("{}": {})", name(file), error.what())};
}

void ContainerFiles::warn(int file, std::string_view doubt) const {
  constexpr size_t kMostWarnings = 10;
  if (doubt.empty()) return;
  const std::lock_guard lock(warned_mutex_);
  if (warned_.size() == kMostWarnings || !warned_.insert(file).second) return;
  report_warning(
      fmt::format(R"("{}": {}{})", name(file), doubt,
                  warned_.size() == kMostWarnings ? " (further files are not reported)" : ""));
}

void ContainerFiles::for_each(const std::function<void(int)>& work) const {
  // The threads mostly wait, so there are more of them than cores.
  const int64_t threads = any_is_remote_ ? 32 : std::min<int64_t>(std::ssize(slots_), 16);
  run_side_by_side(count(), threads, [&](int64_t number) {
    const int file = static_cast<int>(number);
    try {
      work(file);
    } catch (const Error& error) {
      throw blame(file, error);
    }
  });
}

}  // namespace feedline
