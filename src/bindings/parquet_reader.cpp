#include <algorithm>
#include <cstring>
#include <optional>

#include "bindings/row_groups.h"
#include "core/fail.h"
#include "io/file.h"
#include "ops/readers/reader.h"
#include "ops/readers/whole_file.h"

namespace feedline::python {
namespace {

class ParquetReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    if (paths_->empty()) fail_argument("expected `paths` to name a file, got []");
    if (columns_->empty()) fail_argument("expected `columns` to name a column, got []");
  }

  int output_count() const override { return static_cast<int>(columns_->size()); }
  int64_t record_count() const override { return count_; }
  uint64_t fingerprint() const override { return groups_->fingerprint(); }
  std::span<const int64_t> groups() const override { return first_records_; }

  void open(const PipelineSetup&) override {
    // Iterations overlap, so a few more groups are in use than the sampler mixes.
    constexpr size_t kKeptInOrder = 4, kKeptShuffled = 12;
    groups_.emplace(*paths_, *columns_, sampling().shuffles() ? kKeptShuffled : kKeptInOrder);
    for (const RowGroup& group : groups_->all()) {
      first_records_.push_back(count_);
      count_ += group.size;
    }
    folder_.emplace("");
  }

  int64_t label(int64_t record) const override {
    const std::lock_guard lock(labels_mutex_);
    if (labels_.empty()) labels_ = groups_->read_labels();
    return labels_.at(record);
  }

  void run(const SampleContext& sample) const override {
    const int64_t record = sample.record();
    const size_t index =
        std::ranges::upper_bound(first_records_, record) - first_records_.begin() - 1;
    const RowGroup& group = groups_->all()[index];
    const int64_t row = record - first_records_[index];
    const size_t name_start = group.file.rfind('/') + 1;
    sample.set_source({fmt::format("{}:{}", group.file, group.first_row + row), name_start});
    const RowGroups::Columns columns = groups_->read(index);
    for (int output = 0; output < output_count(); ++output) {
      const Cells& cells = columns->at(output);
      const CellKind kind = cells.kind(row);
      if (kind == CellKind::null || kind == CellKind::uneven) {
        fail_data(R"(expected {} in the column "{}", got {})",
                  kind == CellKind::null ? "a value" : "lists of one length", (*columns_)[output],
                  kind == CellKind::null ? "null" : "uneven ones");
      }
      const Tensor cell = cells.at(row);
      if (kind == CellKind::path) {
        std::string path(cell.as<const char>(), cell.bytes());
        const bool is_relative = !path.starts_with('/') && path.find("://") == std::string::npos;
        read_file(is_relative ? group.file.substr(0, name_start) + path : path, sample, output);
      } else if (std::byte* to = sample.allocate_output(cell, output).data; cell.bytes() > 0) {
        std::memcpy(to, cell.data, cell.bytes());
      }
    }
  }

 private:
  using Names = std::vector<std::string>;

  void read_file(const std::string& path, const SampleContext& sample, int output) const {
    try {
      emit_whole_file(File(*folder_, path.c_str()), sample, output);
    } catch (const Error& error) {
      fail(error.kind(), R"("{}": {})", without_secrets(path), error.what());
    }
  }

  Arg<Names> paths_{this, "paths", required,
                    "Parquet or Arrow files, folders of them, or glob patterns."};
  Arg<Names> columns_{this,
                      "columns",
                      {"image", "label"},
                      "The column for each output; \"objects.bbox\" is a field of a struct."};
  std::optional<RowGroups> groups_;
  std::vector<int64_t> first_records_;
  int64_t count_ = 0;
  std::optional<Folder> folder_;
  mutable std::mutex labels_mutex_;
  mutable std::vector<int64_t> labels_;
};

FEEDLINE_OPERATOR(
    ParquetReader,
    Reader::schema("readers.parquet",
                   "Reads rows of Parquet or Arrow files, such as Hugging Face's data sets. It "
                   "needs the package pyarrow.\n\n"
                   "A struct of `bytes` and `path` gives the file's bytes, a number a scalar, and "
                   "lists an array. Text is a uint8 vector with the layout \"U\"."));

}  // namespace
}  // namespace feedline::python
