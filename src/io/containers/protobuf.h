// Reads the wire format of protocol buffers, in place. Malformed messages throw.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>

#include "core/fail.h"
#include "io/containers/bytes.h"

namespace feedline::protobuf {

enum class WireType { varint = 0, fixed64 = 1, bytes = 2, fixed32 = 5 };

[[noreturn]] inline void fail_malformed(std::string_view found) {
  fail_data("expected a protocol buffer, got {}", found);
}

inline std::string_view take_bytes(std::string_view& from, uint64_t count) {
  if (count > from.size()) fail_malformed("a field that is longer than its message");
  const std::string_view taken = from.substr(0, count);
  from.remove_prefix(count);
  return taken;
}

inline uint64_t take_varint(std::string_view& from) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const auto byte = static_cast<uint8_t>(take_bytes(from, 1)[0]);
    value |= uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) return value;
  }
  fail_malformed("a number of more than ten bytes");
}

struct Field {
  uint64_t number = 0;
  WireType type = WireType::varint;
  std::string_view encoded;  ///< The value, without a length before it.

  /// A string or a message.
  std::string_view bytes() const {
    if (type != WireType::bytes) fail_malformed("a number in place of a string or message");
    return encoded;
  }
};

template <class Visit>
void for_each_field(std::string_view message, const Visit& visit) {
  while (!message.empty()) {
    const uint64_t tag = take_varint(message);
    Field field{tag >> 3, static_cast<WireType>(tag & 7)};
    if (field.number == 0) fail_malformed("a field numbered 0");
    if (field.type == WireType::varint) {
      const std::string_view start = message;
      take_varint(message);
      field.encoded = start.substr(0, start.size() - message.size());
    } else if (field.type == WireType::bytes) {
      field.encoded = take_bytes(message, take_varint(message));
    } else if (field.type == WireType::fixed32 || field.type == WireType::fixed64) {
      field.encoded = take_bytes(message, field.type == WireType::fixed32 ? 4 : 8);
    } else {
      fail_malformed("a field of an unknown type");
    }
    visit(field);
  }
}

/// Visits the strings or messages of a repeated field.
template <class Visit>
void for_each_bytes(std::string_view message, uint64_t number, const Visit& visit) {
  for_each_field(message, [&](const Field& field) {
    if (field.number == number) visit(field.bytes());
  });
}

/// Visits the floats, doubles or integers of a repeated field, packed or not.
template <class T, class Visit>
void for_each_number(std::string_view message, uint64_t number, const Visit& visit) {
  constexpr WireType kUnpacked = std::is_integral_v<T> ? WireType::varint
                                 : sizeof(T) == 4      ? WireType::fixed32
                                                       : WireType::fixed64;
  for_each_field(message, [&](const Field& field) {
    if (field.number != number) return;
    if (field.type != kUnpacked && field.type != WireType::bytes) {
      fail_malformed("a number of another type");
    }
    for (std::string_view values = field.encoded; !values.empty();) {
      if constexpr (std::is_integral_v<T>) {
        visit(static_cast<T>(take_varint(values)));
      } else {
        visit(load<T>(take_bytes(values, sizeof(T))));
      }
    }
  });
}

template <class T>
int64_t count_numbers(std::string_view message, uint64_t number) {
  int64_t count = 0;
  for_each_number<T>(message, number, [&](T) { ++count; });
  return count;
}

/// `to` has room for `count_numbers`.
template <class T>
void read_numbers(std::string_view message, uint64_t number, T* to) {
  for_each_number<T>(message, number, [&](T value) { *to++ = value; });
}

/// Of a field that is given more than once, the last counts.
inline std::optional<std::string_view> find_bytes(std::string_view message, uint64_t number) {
  std::optional<std::string_view> last;
  for_each_bytes(message, number, [&](std::string_view bytes) { last = bytes; });
  return last;
}

inline std::optional<int32_t> find_int32(std::string_view message, uint64_t number) {
  std::optional<int32_t> last;
  for_each_number<int32_t>(message, number, [&](int32_t value) { last = value; });
  return last;
}

}  // namespace feedline::protobuf
