// The primitives of stored formats: little-endian numbers, and counted strings and lists.
#pragma once

#include <array>
#include <bit>
#include <string>
#include <string_view>
#include <vector>

#include "core/fail.h"

namespace feedline {

static_assert(std::endian::native == std::endian::little);

class WireWriter {
 public:
  template <class T>
    requires std::is_arithmetic_v<T>
  void put(T number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void put(const std::string& text) {
    put_count(text.size());
    bytes_ += text;
  }
  template <class T>
  void put(const std::vector<T>& items) {
    put_count(items.size());
    for (const T& item : items) put(item);
  }
  void put_count(size_t count) { put<uint64_t>(count); }

  std::string& bytes() { return bytes_; }

 private:
  std::string bytes_;
};

/// Never reads past its bytes, nor allocates for more items than they could hold.
class WireReader {
 public:
  WireReader(std::string_view bytes, const char* what) : left_(bytes), what_(what) {}

  template <class T>
  T get() {
    if constexpr (std::is_same_v<T, bool>) {
      return get<uint8_t>() != 0;
    } else if constexpr (std::is_arithmetic_v<T>) {
      std::array<char, sizeof(T)> bytes{};
      take(sizeof(T)).copy(bytes.data(), sizeof(T));
      return std::bit_cast<T>(bytes);
    } else if constexpr (std::is_same_v<T, std::string>) {
      return std::string(take(get_count()));
    } else {
      T items;
      for (size_t left = get_count(); left > 0; --left)
        items.push_back(get<typename T::value_type>());
      return items;
    }
  }

  size_t get_count() {
    const auto count = get<uint64_t>();
    if (count > left_.size()) fail_damaged();
    return count;
  }

  /// A number of samples or the like, which is safe to count on from.
  int64_t get_tally() {
    const auto tally = get<uint64_t>();
    if (tally >> 60 != 0) fail_damaged();
    return static_cast<int64_t>(tally);
  }

  std::string_view take(size_t bytes) {
    if (bytes > left_.size()) fail_damaged();
    const std::string_view taken = left_.substr(0, bytes);
    left_.remove_prefix(bytes);
    return taken;
  }

  bool at_end() const { return left_.empty(); }
  [[noreturn]] void fail_damaged() const { fail_data("the {} is truncated or damaged", what_); }

 private:
  std::string_view left_;
  const char* what_;
};

/// FNV-1a, which stored formats depend on.
uint64_t hash_bytes(std::string_view bytes, uint64_t hash = 0xcbf29ce484222325);

/// The frame of a stored format: a magic word and a version before the body, and a checksum after.
struct Envelope {
  std::string_view magic;
  uint32_t version;
  const char* what;

  WireWriter begin() const;
  static std::string seal(WireWriter&& out);
  /// The body. Throws for any other version.
  WireReader open(std::string_view bytes) const;
};

}  // namespace feedline
