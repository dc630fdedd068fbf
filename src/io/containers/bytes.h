#pragma once

#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace feedline {

static_assert(std::endian::native == std::endian::little);

/// The little-endian value at `offset`, which the caller has checked.
template <class T>
T load(std::string_view bytes, size_t offset = 0) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

template <class T>
void append_bytes(std::string& to, const T& value) {
  to.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline bool is_all_zero(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos;
}

}  // namespace feedline
