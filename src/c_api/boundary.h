// What every C function does on the way in and out: check its arguments, and catch what is thrown.
#pragma once

#include <span>
#include <string_view>

#include "core/fail.h"
#include "feedline/feedline.h"
#include "feedline/types.h"

namespace feedline::c_api {

/// Records the exception that is being handled as the thread's last error.
feedline_status report_exception() noexcept;

template <class Body>
feedline_status guarded(const Body& body) noexcept {
  try {
    body();
    return FEEDLINE_OK;
  } catch (...) {
    return report_exception();
  }
}

[[noreturn]] void fail_null(const char* name);

template <class T>
T& deref(T* pointer, const char* name) {
  if (pointer == nullptr) fail_null(name);
  return *pointer;
}

/// A result that reads as null if the call fails.
template <class T>
T*& cleared(T** result, const char* name) {
  return deref(result, name) = nullptr;
}

inline std::string_view text(const char* string, const char* name) { return &deref(string, name); }

template <class T>
std::span<const T> items(const T* first, int64_t count, const char* name) {
  if (count < 0) fail_argument("expected a count of 0 or more for `{}`, got {}", name, count);
  if (count > 0 && first == nullptr) fail_null(name);
  return {first, static_cast<size_t>(count)};
}

inline std::string_view byte_string(const void* bytes, size_t size, const char* name) {
  const auto all = items(static_cast<const char*>(bytes), static_cast<int64_t>(size), name);
  return {all.data(), all.size()};
}

template <class List>
const auto& item_at(const List& list, int32_t index, const char* name) {
  if (index < 0 || index >= std::ssize(list)) {
    fail_argument("expected `{}` to be at least 0 and less than {}, got {}", name, list.size(),
                  index);
  }
  return list[index];
}

Device to_device(feedline_device device);
DType to_dtype(feedline_dtype dtype);
void check_flags(uint64_t flags, uint64_t known);

/// A copy, followed by a zero, for the caller to free with `feedline_free`.
char* hand_over(std::string_view bytes);

/// The size that a struct had when it was first released. One that grows must specialize this.
template <class Struct>
inline constexpr size_t kFirstSize = sizeof(Struct);

void read_sized(const void* from, void* to, size_t first_size, size_t size, const char* name);
void write_sized(const void* from, void* to, size_t first_size, size_t size, const char* name);

/// Fields that the caller's version lacks are zero. Those that ours lacks must be.
template <class Struct>
Struct read_struct(const Struct* given, const char* name) {
  static_assert(std::has_unique_object_representations_v<Struct>, "padding would hide new fields");
  Struct known{};
  read_sized(given, &known, kFirstSize<Struct>, sizeof known, name);
  return known;
}

/// Fills as much as the caller's version has, and zeroes the fields that ours lacks.
template <class Struct>
void write_struct(Struct* result, const Struct& known, const char* name) {
  static_assert(std::has_unique_object_representations_v<Struct>, "padding would hide new fields");
  write_sized(&known, result, kFirstSize<Struct>, sizeof known, name);
}

}  // namespace feedline::c_api
