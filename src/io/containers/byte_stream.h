#pragma once

#include <vector>

#include "io/containers/byte_supply.h"

namespace feedline {

/// A container's bytes from front to back, wherever it is and whether or not it is compressed.
class ByteStream {
 public:
  /// A place from which another stream can go on, in constant time. Cheap to take.
  struct Mark {
    int64_t position = 0;
    ByteSupply::AccessPoint access_point;

    /// `flag` is for the caller's own state. See docs/formats.md.
    std::string to_bookmark(bool flag = false) const;
  };

  /// An empty bookmark is the start.
  ByteStream(std::shared_ptr<const File> file, bool fetches_ahead, bool is_gzip,
             std::string_view bookmark);

  /// The flag of the bookmark that it was opened with.
  bool initial_flag() const { return initial_flag_; }
  int64_t position() const { return position_; }
  Mark mark() const { return {position_, supply_->access_point(position_)}; }

  /// The next `count` bytes, or all that are left, until the next call. For a few bytes only.
  std::string_view peek(size_t count);
  /// Moves on by `count` bytes, and keeps them if there is a `to`. False if the stream ends first.
  bool consume(int64_t count, std::string* to = nullptr);

 private:
  std::unique_ptr<ByteSupply> supply_;
  int64_t position_ = 0;
  bool initial_flag_ = false;
  std::vector<char> buffer_;
  std::string_view buffered_;
  size_t read_ahead_ = 0;
};

}  // namespace feedline
