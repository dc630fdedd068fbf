#include "modules/remote/http_store.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <system_error>
#include <utility>

#include "core/fail.h"
#include "modules/remote/content_range.h"

namespace feedline::remote {
namespace {

// Bytes that have arrived. From a server that ignores ranges they are the whole object, which is
// fetched only once, and so moves to a temporary file if it is large.
class Spool {
 public:
  int64_t size() const { return size_; }
  void reserve(int64_t size) { memory_.reserve(std::min(size, kMostInMemory)); }

  void append(std::string_view bytes) {
    size_ += std::ssize(bytes);
    if (size_ <= kMostInMemory) {
      memory_ += bytes;
      return;
    }
    if (!file_) {
      std::string path = environment({"TMPDIR"});
      path = (path.empty() ? "/var/tmp" : path) + "/feedline.XXXXXX";
      const int descriptor = mkostemp(path.data(), O_CLOEXEC);
      check(descriptor >= 0);
      file_.reset(fdopen(descriptor, "w+"));
      check(file_ && unlink(path.c_str()) == 0);
      write(std::exchange(memory_, {}));
    }
    write(bytes);
  }

  void read(int64_t offset, std::span<std::byte> to) const {
    if (!file_) {
      std::memcpy(to.data(), memory_.data() + offset, to.size());
      return;
    }
    while (!to.empty()) {
      const ssize_t count = pread(fileno(file_.get()), to.data(), to.size(), offset);
      check(count > 0);
      offset += count;
      to = to.subspan(count);
    }
  }

 private:
  static constexpr int64_t kMostInMemory = 32 << 20;

  static void check(bool is_fine) {
    if (is_fine) return;
    fail(ErrorKind::out_of_memory, "cannot keep the download in a temporary file (see TMPDIR): {}",
         std::generic_category().message(errno));
  }

  void write(std::string_view bytes) {
    check(fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
          fflush(file_.get()) == 0);
  }

  std::string memory_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_{nullptr, fclose};
  int64_t size_ = 0;
};

Part part_of(const Response& response, int64_t wanted_offset) {
  if (response.status == 200) return whole_object(response.header("content-length"));
  return part_in_range(response.header("content-range"), wanted_offset);
}

HttpStore::Headers range_header(int64_t offset, int64_t size) {
  return {{"range", fmt::format("bytes={}-{}", offset, static_cast<uint64_t>(offset) + size - 1)}};
}

std::string version_of(const Response& response) {
  const std::string tag = response.header("etag");
  return tag.empty() ? response.header("last-modified") : tag;
}

class HttpObject final : public RemoteObject {
 public:
  HttpObject(const HttpStore& store, std::string path, ByteRange first)
      : store_(store), path_(std::move(path)) {
    constexpr long kRangeOutside = 416;
    Response response = fetch_first(first);
    if (response.status == kRangeOutside && first.offset != 0) response = fetch_first({});
    if (!response.is_success() && response.status != kRangeOutside) store_.fail_with(response);
    if (response.status == 200) size_ = kept_.size();
    version_ = version_of(response);
  }

  int64_t size() const override { return size_; }

  void read(int64_t offset, std::span<std::byte> to) const override {
    while (!to.empty()) {
      int64_t count = std::min(std::ssize(to), kept_offset_ + kept_.size() - offset);
      if (offset >= kept_offset_ && count > 0) {
        kept_.read(offset - kept_offset_, to.first(count));
      } else {
        count = fetch(offset, to);
      }
      offset += count;
      to = to.subspan(count);
    }
  }

 private:
  Response fetch_first(ByteRange range) {
    const auto start = [&](const Response& response) {
      const Part part = part_of(response, range.offset);
      kept_ = {};
      kept_.reserve(std::max<int64_t>(part.size, 0));
      kept_offset_ = part.offset;
      size_ = part.total;
    };
    const auto take = [&](std::string_view bytes) {
      kept_.append(bytes);
      return size_ < 0 || kept_.size() <= size_;
    };
    return store_.get(path_, range_header(range.offset, std::max<int64_t>(range.size, 1)),
                      {start, take});
  }

  // Returns how many bytes came: a server may send fewer than it is asked for.
  int64_t fetch(int64_t offset, std::span<std::byte> to) const {
    size_t unwanted = 0, filled = 0;
    const auto start = [&](const Response& response) {
      const Part part = part_of(response, offset);
      if (version_of(response) != version_ || (part.total >= 0 && part.total != size_)) {
        fail_changed();
      }
      unwanted = offset - part.offset;
      filled = 0;
    };
    const auto take = [&](std::string_view bytes) {
      const size_t skipped = std::min(unwanted, bytes.size());
      const size_t count = std::min(bytes.size() - skipped, to.size() - filled);
      std::memcpy(to.data() + filled, bytes.data() + skipped, count);
      unwanted -= skipped;
      filled += count;
      return skipped + count == bytes.size();
    };
    const Response response =
        store_.get(path_, range_header(offset, std::ssize(to)), {start, take});
    if (response.status == 404 || response.status == 416) fail_changed();
    if (!response.is_success()) store_.fail_with(response);
    if (filled == 0) fail_data("expected {} bytes from the server, got none", to.size());
    return static_cast<int64_t>(filled);
  }

  [[noreturn]] static void fail_changed() {
    fail_data("the object changed on the server while it was being read");
  }

  const HttpStore& store_;
  std::string path_, version_;
  int64_t size_ = 0, kept_offset_ = 0;
  Spool kept_;
};

}  // namespace

std::unique_ptr<RemoteObject> HttpStore::open(const std::string& path, ByteRange first) const {
  return std::make_unique<HttpObject>(*this, path, first);
}

}  // namespace feedline::remote
