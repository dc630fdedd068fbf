#include "io/containers/byte_stream.h"

#include <algorithm>

#include "core/fail.h"
#include "io/containers/bytes.h"

namespace feedline {
namespace {

constexpr char kBookmarkVersion = 1;
constexpr size_t kBookmarkHead = 10;
// Between large records only the headers are wanted; among small ones, few system calls.
constexpr size_t kLeastReadAhead = 1 << 12, kMostReadAhead = 1 << 16;

}  // namespace

std::string ByteStream::Mark::to_bookmark(bool flag) const {
  std::string bookmark{kBookmarkVersion, static_cast<char>(flag)};
  append_bytes(bookmark, position);
  if (access_point) bookmark += *access_point;
  return bookmark;
}

ByteStream::ByteStream(std::shared_ptr<const File> file, bool fetches_ahead, bool is_gzip,
                       std::string_view bookmark) {
  if (!bookmark.empty()) {
    if (bookmark.size() < kBookmarkHead || bookmark[0] != kBookmarkVersion ||
        load<uint64_t>(bookmark, 2) >> 61 != 0) {
      fail_argument("expected a bookmark of version 1, got a newer or damaged one");
    }
    initial_flag_ = bookmark[1] != 0;
    position_ = load<int64_t>(bookmark, 2);
    bookmark.remove_prefix(kBookmarkHead);
  }
  supply_ = is_gzip ? supply_gzip(std::move(file), fetches_ahead, position_, bookmark)
                    : supply_file(std::move(file), fetches_ahead, position_);
}

std::string_view ByteStream::peek(size_t count) {
  if (buffered_.size() < count) {
    read_ahead_ = std::clamp(2 * read_ahead_, kLeastReadAhead, kMostReadAhead);
    size_t held = buffered_.size();
    if (held > 0) std::memmove(buffer_.data(), buffered_.data(), held);
    const size_t room = std::max(count, read_ahead_);
    if (buffer_.size() < room) buffer_.resize(room);
    buffered_ = {buffer_.data(), held};
    while (held < count) {
      const size_t got = supply_->read(std::span(buffer_).subspan(held, room - held));
      if (got == 0) break;
      buffered_ = {buffer_.data(), held += got};
    }
  }
  return buffered_.substr(0, count);
}

bool ByteStream::consume(int64_t count, std::string* to) {
  const std::string_view ready = buffered_.substr(0, count);
  if (to != nullptr) to->assign(ready);
  buffered_.remove_prefix(ready.size());
  int64_t done = std::ssize(ready);
  if (count - done > static_cast<int64_t>(kLeastReadAhead)) read_ahead_ = 0;
  if (to == nullptr || count - done > supply_->most_left()) {
    done += supply_->skip(count - done);
  } else {
    while (done < count) {
      // Memory follows the bytes that have come, not the size that was claimed.
      if (done == std::ssize(*to)) to->resize(std::min(count, 2 * done + (16 << 20)));
      const size_t got = supply_->read(std::span(*to).subspan(done));
      if (got == 0) break;
      done += static_cast<int64_t>(got);
    }
  }
  position_ += done;
  return done == count;
}

}  // namespace feedline
