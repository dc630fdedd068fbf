#include "io/file.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>
#include <memory>

#include "core/cancellation.h"
#include "core/exhaustion.h"
#include "core/fail.h"
#include "io/remote.h"

namespace feedline {
namespace {

// Without O_NONBLOCK, opening a named pipe would wait for a writer. O_NOATIME saves a write to the
// disk for each file, but only its owner may ask for that.
int open_for_reading(int folder, const char* path) {
  constexpr int kFlags = O_RDONLY | O_CLOEXEC | O_NONBLOCK;
  static std::atomic<bool> may_skip_access_time = true;
  if (may_skip_access_time.load(std::memory_order_relaxed)) {
    const int descriptor = TEMP_FAILURE_RETRY(openat(folder, path, kFlags | O_NOATIME));
    if (descriptor >= 0 || errno != EPERM) return descriptor;
    may_skip_access_time = false;
  }
  return TEMP_FAILURE_RETRY(openat(folder, path, kFlags));
}

[[noreturn]] void fail_short(int64_t wanted, int64_t size) {
  fail_data("expected {} bytes, but the file ends after {}", wanted, size);
}

// A broken link counts as a file, so that reading it is reported instead of passed over.
Listing list_local(int parent, const char* path) {
  const int descriptor = openat(parent, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) fail_system("open it", errno);
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(fdopendir(descriptor), closedir);
  if (!folder) {
    close(descriptor);
    throw std::bad_alloc();
  }
  Listing listing;
  while (errno = 0, true) {
    const dirent* entry = readdir(folder.get());
    if (entry == nullptr) break;
    throw_if_cancelled();
    bool is_folder = entry->d_type == DT_DIR;
    if (struct stat status{}; entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) {
      is_folder = fstatat(descriptor, entry->d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
    }
    (is_folder ? listing.folders : listing.files).emplace_back(entry->d_name);
  }
  if (errno != 0) fail_system("read it", errno);
  return listing;
}

// Such a name looks like the one with whole letters, but is another.
void check_not_decomposed(std::string_view path) {
  if (path.find('\xcc') == std::string_view::npos) return;  // It leads U+0300 to U+033F.
  fail_data(
      "cannot open the file: there is none of this name, whose accents are separate characters; "
      "the name on the disk may have them composed (NFC)");
}

std::string read_whole_remote(const std::string& path, const StorageOptions& storage) {
  try {
    const Folder folder("/", storage);
    const File file(folder, path.c_str());
    // In pieces, so that memory follows what arrives and not what the server claims.
    constexpr int64_t kPiece = 64 << 20;
    std::string bytes;
    for (int64_t offset = 0; offset < file.size(); offset += kPiece) {
      bytes.resize(std::min(offset + kPiece, file.size()));
      file.read(offset, std::as_writable_bytes(std::span(bytes).subspan(offset)));
    }
    return bytes;
  } catch (const Error& error) {
    fail(error.kind(), "in \"{}\": {}", without_secrets(path), error.what());
  }
}

// "gs://bucket" is not a folder that happens to be missing.
[[noreturn]] void fail_to_open(std::string_view action, std::string_view path, int code) {
  const size_t end = path.find("://");
  if (code == ENOENT && end != std::string_view::npos && end + 1 == path.find('/')) {
    fail_data("cannot {}: expected a local path or s3://, https:// or http://, got {}://", action,
              path.substr(0, end));
  }
  fail_system(action, code);
}

}  // namespace

Folder::Folder(const std::string& path, StorageOptions storage)
    : path_(path.empty() || path.ends_with('/') ? path : path + '/'), storage_(std::move(storage)) {
  if (is_remote(path)) return;
  descriptor_ = open(path.empty() ? "." : path.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC);
  if (const int code = errno; descriptor_ < 0) {
    fail_to_open(fmt::format("open the folder \"{}\"", path), path, code);
  }
}

Folder::~Folder() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string Folder::remote_path(std::string_view path) const {
  if (is_remote(path)) return std::string(path);
  if (descriptor_ >= 0 || path.starts_with('/')) return {};
  while (path.starts_with("./")) path.remove_prefix(2);
  // A name is text, whereas a URL is already encoded.
  return path_ + (path_.starts_with("s3://") ? std::string(path) : percent_encoded(path, "/"));
}

const RemoteStore& Folder::store(std::string_view path) const {
  const bool is_s3 = path.starts_with("s3://");
  const std::lock_guard lock(mutex_);
  std::unique_ptr<RemoteStore>& store = is_s3 ? s3_ : web_;
  if (!store) {
    const RemoteStorage& module = load_module<RemoteStorage>();
    store = is_s3 ? module.s3(storage_) : module.web(storage_);
  }
  return *store;
}

void Folder::prepare_for(std::string_view path) const {
  if (const std::string remote = remote_path(path); !remote.empty()) store(remote);
}

Listing Folder::list(const std::string& path) const {
  Listing listing;
  try {
    const std::string remote = remote_path(path);
    listing = remote.empty() ? list_local(descriptor_, path.empty() ? "." : path.c_str())
                             : store(remote).list(remote.ends_with('/') ? remote : remote + '/');
  } catch (const Error& error) {
    fail(error.kind(), "while listing the folder \"{}\": {}",
         without_secrets(is_absolute(path) ? path : path_ + path), error.what());
  }
  for (std::vector<std::string>* names : {&listing.folders, &listing.files}) {
    std::erase_if(*names, [](const std::string& name) {
      return name.empty() || name[0] == '.' || name == "__MACOSX";
    });
    std::ranges::sort(*names);
  }
  return listing;
}

File::File(const Folder& folder, const char* path, ByteRange first) {
  if (const std::string remote = folder.remote_path(path); !remote.empty()) {
    remote_ = folder.store(remote).open(remote, first);
    size_ = remote_->size();
    return;
  }
  descriptor_ = open_for_reading(folder.descriptor_, path);
  if (descriptor_ < 0 && errno == ENOENT) check_not_decomposed(path);
  if (descriptor_ < 0) fail_to_open("open the file", path, errno);
  struct stat status{};
  if (fstat(descriptor_, &status) != 0 || !S_ISREG(status.st_mode)) {
    close(descriptor_);
    fail_data("expected a regular file, got {}",
              S_ISDIR(status.st_mode) ? "a folder" : "a device, pipe or socket");
  }
  size_ = status.st_size;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

void File::read(int64_t offset, std::span<std::byte> to) const {
  if (remote_ && !to.empty()) {
    if (offset < 0 || offset > size_ - std::ssize(to)) fail_short(offset + std::ssize(to), size_);
    return remote_->read(offset, to);
  }
  while (!to.empty()) {
    throw_if_cancelled();
    const ssize_t count = pread(descriptor_, to.data(), to.size(), offset);
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_system("read the file", errno);
    if (count == 0) fail_short(offset + std::ssize(to), offset);
    offset += count;
    to = to.subspan(count);
  }
}

std::string read_whole(const std::string& path, const StorageOptions& storage) {
  if (is_remote(path)) return read_whole_remote(path, storage);
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fopen(path.c_str(), "rbe"), fclose);
  if (const int code = errno; !file) fail_to_open(fmt::format("open \"{}\"", path), path, code);
  std::string text;
  if (struct stat status{}; fstat(fileno(file.get()), &status) == 0 && S_ISREG(status.st_mode)) {
    constexpr size_t kParserSlack = 64;  // Lets a parser pad the text without moving it.
    text.reserve(status.st_size + kParserSlack);
  }
  std::array<char, 1 << 16> chunk{};
  while (const size_t count = fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), count);
  }
  if (const int code = errno; ferror(file.get()) != 0) {
    fail_system(fmt::format("read \"{}\"", path), code);
  }
  return text;
}

}  // namespace feedline
