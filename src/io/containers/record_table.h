#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace feedline {

/// Some bytes of a container.
struct Stretch {
  int64_t offset = -1;  ///< Negative for a component that a record lacks.
  int64_t size = 0;

  bool exists() const { return offset >= 0; }
  int64_t end() const { return offset + size; }
};

/// A record, or a damaged stretch that stands for whatever records it held.
struct ScannedRecord {
  std::vector<Stretch> components;
  std::string name;
  std::string damage;                 ///< If not empty, the first component says where.
  std::vector<std::string> contents;  ///< Of each component, when streaming.

  void set_damaged(int64_t offset, std::string what) {
    components.assign(1, {offset, 0});
    name.clear();
    damage = std::move(what);
  }
};

/// Finds a container's records from front to back.
class Scanner {
 public:
  virtual ~Scanner() = default;
  /// Overwrites `record`; false at the end.
  virtual bool next(ScannedRecord& record) = 0;
  /// Where `next` would go on.
  virtual std::string bookmark() const = 0;
  /// Once `next` is false: why samples may be missing from a file that is not known to be damaged.
  virtual std::string doubt() const { return {}; }
};

/// Where one container's records lie: 16 bytes a component, and 8 beyond a name.
class RecordTable {
 public:
  /// Each record has `width` components.
  explicit RecordTable(size_t width = 1) : width_(width) {}
  /// All that a scanner finds.
  RecordTable(size_t width, Scanner& scanner);

  void add(std::span<const Stretch> components, std::string_view name = {});
  void add(Stretch whole, std::string_view name = {}) { add({&whole, 1}, name); }
  /// Adds a record that fails when it is read.
  void add_damage(int64_t offset, std::string what);
  void shrink_to_fit();

  int64_t size() const { return static_cast<int64_t>(components_.size() / width_); }
  int64_t damaged_count() const { return std::ssize(damage_); }
  std::span<const Stretch> components(int64_t record) const {
    return {components_.data() + record * width_, width_};
  }
  std::string_view name(int64_t record) const;
  /// Empty for a sound record.
  std::string_view damage(int64_t record) const;
  uint64_t hash() const;

 private:
  size_t width_;
  std::vector<Stretch> components_;
  std::string names_;
  std::vector<size_t> name_ends_;  // Up to the last record that has a name.
  std::map<int64_t, std::string> damage_;
};

}  // namespace feedline
