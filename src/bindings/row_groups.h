// Row groups of Parquet and Arrow files, as the package feedline._arrow prepares them.
#pragma once

#include <future>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "feedline/batch.h"

namespace feedline::python {

/// As in _arrow/cells.py.
enum class CellKind : uint8_t { value, path, null, uneven };

/// One column of one group.
struct Cells {
  Tensor values, starts, shapes, kinds;
  Layout layout;

  CellKind kind(int64_t row) const { return kinds.as<const CellKind>()[row]; }
  /// A view with no owner.
  Tensor at(int64_t row) const;
};

struct RowGroup {
  std::string file;
  int64_t first_row = 0;  ///< In its file.
  int64_t size = 0;
};

/// Enters Python once for a group, and keeps the groups that were used last. Thread-safe.
class RowGroups {
 public:
  using Columns = std::shared_ptr<const std::vector<Cells>>;

  /// It keeps `least_kept` groups whatever their size.
  RowGroups(const std::vector<std::string>& paths, const std::vector<std::string>& columns,
            size_t least_kept);

  const std::vector<RowGroup>& all() const { return groups_; }
  uint64_t fingerprint() const { return fingerprint_; }
  Columns read(size_t group) const;
  std::vector<int64_t> read_labels() const;

 private:
  struct Kept {
    size_t group = 0;
    std::shared_future<Columns> columns;
    size_t bytes = 0;
  };

  Columns load(size_t group) const;
  void note_loaded(size_t group, size_t bytes) const;

  std::shared_ptr<void> tables_;
  std::vector<RowGroup> groups_;
  uint64_t fingerprint_ = 0;
  size_t least_kept_;
  mutable std::mutex mutex_;
  mutable std::list<Kept> kept_;  // The latest first.
};

}  // namespace feedline::python
