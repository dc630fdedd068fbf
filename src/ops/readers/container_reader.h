#pragma once

#include <functional>
#include <optional>

#include "io/containers/container_files.h"
#include "ops/readers/reader.h"
#include "ops/readers/storage_arguments.h"

namespace feedline {

/// One sample's record, from an index or from a stream.
struct ContainerRecord {
  int file = 0;
  std::span<const Stretch> components;
  std::string_view name;
  std::span<const std::string> contents{};  ///< Empty unless it was streamed.
  std::string_view damage{};
};

/// Bytes of a record, read straight into the memory of the output that takes most of them.
class RecordBytes {
 public:
  /// With a negative `host`, no output takes them.
  RecordBytes(const SampleContext& sample, const ContainerFiles& files, int file, Stretch stretch,
              int host);
  /// Of a streamed record.
  RecordBytes(const SampleContext& sample, std::string_view bytes)
      : sample_(sample), bytes_(bytes) {}

  std::string_view bytes() const { return bytes_; }
  /// Makes an output of any bytes: a view if they are already in its memory, or else a copy.
  void emit(int output, const TensorDesc& desc, std::string_view bytes,
            std::shared_ptr<const Source> source = nullptr) const;
  void emit(int output, std::string_view bytes) const {
    emit(output, {DType::uint8, {std::ssize(bytes)}}, bytes);
  }

 private:
  SampleContext sample_;
  std::string_view bytes_;
  int host_ = -1;
  Tensor memory_;
};

/// The base of readers whose records lie in a few large files. Its `open` calls `open_files`, and
/// then `index_files` unless the files are streamed.
class ContainerReader : public Reader {
 public:
  int64_t record_count() const final { return starts_.back(); }
  uint64_t fingerprint() const final;
  int64_t part_count() const final { return tables_.empty() ? files().count() : 0; }
  std::unique_ptr<PartReader> open_part(int64_t part, std::string_view bookmark) const final;

 protected:
  using Paths = Arg<std::vector<std::string>>;

  /// With brace patterns expanded. Throws if there are none.
  static std::vector<std::string> expanded(const Paths& paths);
  /// One for each file, or none.
  std::vector<std::string> index_paths(const Paths& paths) const;

  /// Adds text that decides the outputs to the fingerprint. Checkpoints take texts for paths.
  void sign(std::string_view text) { signature_.append(text).push_back('\0'); }

  void open_files(const std::vector<std::string>& paths) {
    files_.emplace(paths, storage_.options());
  }
  const ContainerFiles& files() const { return *files_; }
  /// Whether an index would take a pass over all the data.
  bool should_stream(bool has_index_files) const {
    return files().find_gzip() || (files().any_is_remote() && !has_index_files);
  }
  void index_files(const std::function<RecordTable(int file)>& index);
  /// For readers that can stream.
  virtual std::unique_ptr<Scanner> scan(ByteStream stream, bool keeps_contents) const;

  ContainerRecord locate(int64_t record) const;
  /// Throws for a damaged one.
  ContainerRecord record_of(const SampleContext& sample) const;
  /// After the key or offset of a record that has one component.
  void name_sample(const SampleContext& sample, const ContainerRecord& record) const;
  /// Names the sample, and reads all of such a record.
  RecordBytes read_record(const SampleContext& sample, const ContainerRecord& record,
                          int host) const;

 private:
  StorageArguments storage_{this};
  std::string signature_;
  std::optional<ContainerFiles> files_;
  std::vector<RecordTable> tables_;
  std::vector<int64_t> starts_{0};  // The number of each file's first record, and their count.
};

}  // namespace feedline
