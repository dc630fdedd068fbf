#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/file.h"

namespace feedline {

/// Unbuffered bytes, from front to back.
class ByteSupply {
 public:
  /// What a supply needs to start again shortly before some position. Null needs nothing.
  using AccessPoint = std::shared_ptr<const std::string>;

  virtual ~ByteSupply() = default;
  /// Gives at least one byte, except at the end.
  virtual size_t read(std::span<char> to) = 0;
  /// Passes over fewer than `count` bytes only at the end.
  virtual int64_t skip(int64_t count) = 0;
  /// The most bytes that can still come.
  virtual int64_t most_left() const = 0;
  /// `position` has been read, and is no less than in the call before.
  virtual AccessPoint access_point(int64_t /*position*/) { return nullptr; }
};

/// A file from `position` on. With `fetches_ahead`, which is for remote files, it is read in large
/// ranges, each requested while the one before is used.
std::unique_ptr<ByteSupply> supply_file(std::shared_ptr<const File> file, bool fetches_ahead,
                                        int64_t position);

/// What the members of a gzip file hold, from `position` on. With no `access_point`, all before
/// that is decompressed too. Damage throws once the bytes before it have been read.
std::unique_ptr<ByteSupply> supply_gzip(std::shared_ptr<const File> file, bool fetches_ahead,
                                        int64_t position, std::string_view access_point);

}  // namespace feedline
