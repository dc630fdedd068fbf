// Reading JSON. Faults are `ErrorKind::bad_data`, and name the file, the line and the value's path.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/storage.h"

namespace feedline {

class JsonDocument;

/// A value in a document, which must outlive it. Cheap to copy. Accessors throw for another kind.
class Json {
 public:
  enum class Kind : int8_t { null, boolean, integer, real, string, array, object };
  class Iterator;

  Kind kind() const;
  bool is_null() const { return kind() == Kind::null; }
  bool is_number() const { return kind() == Kind::integer || kind() == Kind::real; }
  bool is_string() const { return kind() == Kind::string; }
  bool is_array() const { return kind() == Kind::array; }
  bool is_object() const { return kind() == Kind::object; }

  /// Also takes 0 and 1.
  bool boolean() const;
  /// Also takes a whole number written as 3.0.
  int64_t integer() const;
  double number() const;
  std::string_view string() const;

  /// An object's member, which must be there.
  Json operator[](std::string_view key) const;
  std::optional<Json> find(std::string_view key) const;

  /// An array's items.
  Iterator begin() const;
  Iterator end() const;
  size_t size() const;

  /// The value as compact JSON.
  std::string dump() const;
  /// Throws "expected `what` at annotations[3].bbox on line 7 of FILE, got ...".
  [[noreturn]] void fail_expected(std::string_view what) const;

 private:
  friend class JsonDocument;
  using Handle = std::array<uintptr_t, 2>;  // Hides the parser's types, whose header is large.
  Json(const JsonDocument* document, Handle handle) : document_(document), handle_(handle) {}

  const JsonDocument* document_;
  Handle handle_;
};

class Json::Iterator {
 public:
  Json operator*() const;
  Iterator& operator++();
  bool operator==(const Iterator&) const = default;

 private:
  friend class Json;
  Iterator(const JsonDocument* document, Handle handle) : document_(document), handle_(handle) {}

  const JsonDocument* document_;
  Handle handle_;
};

/// Any encoding that `to_utf8` takes. The NaN and Infinity that Python writes are read as null.
class JsonDocument {
 public:
  /// `name` is for errors, and may be empty.
  explicit JsonDocument(std::string bytes, std::string name = "");
  static JsonDocument read(const std::string& path, const StorageOptions& storage = {});
  ~JsonDocument();
  JsonDocument(const JsonDocument&) = delete;
  JsonDocument& operator=(const JsonDocument&) = delete;

  Json root() const;

 private:
  friend class Json;
  struct Parsed;
  std::string place(size_t offset) const;

  std::string text_, name_;
  std::unique_ptr<Parsed> parsed_;
};

}  // namespace feedline
