#include "io/file.h"

#include <filesystem>

#include "core/fail.h"
#include "io/file_index.h"
#include "ops/readers/reader.h"

namespace feedline {
namespace {

class FileReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    if (!root_.given() && !list_.given() && !files_.given()) {
      fail_argument("expected `file_root`, `file_list` or `files`, got none of them");
    }
    if (list_.given() && files_.given()) fail_argument("expected `file_list` or `files`, got both");
    if (files_.given() && files_->empty()) fail_argument("expected `files` to name a file, got []");
    if (labels_.given() && !files_.given())
      fail_argument("expected `files` with `labels`, got none");
    if (labels_.given() && labels_->size() != files_->size()) {
      fail_argument("expected one of `labels` for each of {} `files`, got {}", files_->size(),
                    labels_->size());
    }
  }

  int output_count() const override { return 2; }
  int64_t record_count() const override { return index_.size(); }

  void open(const PipelineSetup&) override {
    if (list_.given()) {
      index_ = index_file_list(*list_, root_.value_or(std::filesystem::path(*list_).parent_path()));
    } else if (files_.given()) {
      index_ = FileIndex(*root_);
      const std::vector<int> labels = labels_.take();
      for (const std::string& name : files_.take()) {
        index_.add(name, labels.empty() ? static_cast<int>(index_.size()) : labels[index_.size()]);
      }
    } else {
      index_ = index_class_folders(*root_, {*file_filters_, *dir_filters_, *case_sensitive_});
    }
    folder_.emplace(index_.root());
  }

  void run(const SampleContext& sample) const override {
    const int64_t record = sample.record();
    const Source& source = sample.set_source(index_.source(record));
    const File file(*folder_, source.location.c_str() + source.name_start);
    const Tensor& contents = sample.allocate_output({DType::uint8, {file.size()}}, 0);
    file.read(0, {contents.data, contents.bytes()});
    *sample.allocate_output({DType::int32, {1}}, 1).as<int32_t>() = index_.label(record);
  }

 private:
  using Names = std::vector<std::string>;

  Arg<std::string> root_{
      this, "file_root",
      "A folder with a folder of files for each class, labelled from 0 in order of name. With "
      "`files` or `file_list`, the folder that relative paths start from."};
  Arg<std::string> list_{this, "file_list",
                         "A text file with a path and a label on each line. Without `file_root`, "
                         "relative paths start from its folder."};
  Arg<Names> files_{this, "files", "The paths to read."};
  Arg<std::vector<int>> labels_{this, "labels",
                                "A label for each of `files`; by default, its place in the list."};
  Arg<Names> file_filters_{
      this,
      "file_filters",
      {"*.jpg", "*.jpeg", "*.png", "*.bmp", "*.tif", "*.tiff", "*.pnm", "*.ppm", "*.pgm", "*.pbm",
       "*.jp2", "*.webp", "*.flac", "*.ogg", "*.wav"},
      "Glob patterns for the files to take from the class folders."};
  Arg<Names> dir_filters_{this, "dir_filters", "Glob patterns for the class folders to take."};
  Arg<bool> case_sensitive_{this, "case_sensitive_filter", false,
                            "Whether the patterns tell upper case from lower."};
  FileIndex index_;
  std::optional<Folder> folder_;
};

FEEDLINE_OPERATOR(FileReader,
                  Reader::schema("readers.file",
                                 "Reads whole files, and returns their bytes and their labels.\n\n"
                                 "Hidden files and folders are not samples, nor is anything "
                                 "deeper than the class folders."));

}  // namespace
}  // namespace feedline
