#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/fail.h"
#include "ops/readers/file_arguments.h"
#include "ops/readers/image_extent.h"
#include "ops/readers/reader.h"
#include "ops/readers/whole_file.h"

namespace feedline {
namespace {

std::vector<std::string> image_and_audio_patterns() {
  std::vector<std::string> patterns = image_patterns();
  patterns.insert(patterns.end(), {"*.flac", "*.ogg", "*.wav", "*.mp3", "*.opus"});
  return patterns;
}

class FileReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    files_.check();
    if (label_columns_.given() && !files_.has_list()) {
      fail_argument("expected `file_list` with `label_columns`, got none");
    }
    if (class_names_.given() &&
        (!files_.has_list() || (label_columns_.given() && label_columns_->empty()))) {
      fail_argument("expected a `file_list` of labels with `class_names`, got none");
    }
    if (labels_.given() && !files_.has_files()) {
      fail_argument("expected `files` with `labels`, got none");
    }
    if (labels_.given() || label_counts_.given()) check_label_counts();
  }

  int output_count() const override { return 2; }
  int64_t record_count() const override { return index().size(); }
  uint64_t fingerprint() const override { return index().fingerprint(); }
  Shape extent(int64_t record) const override {
    return image_extent(files_.folder(), index(), record);
  }

  int64_t label(int64_t record) const override {
    if (label_count(record) != 1 || !label_at(record, 0).is_whole) {
      fail_argument("expected `weights`, since the label of \"{}\" is not one whole number",
                    index().source(record).location);
    }
    return label_at(record, 0).whole;
  }

  void open(const PipelineSetup&) override {
    files_.open({*file_filters_, *dir_filters_, *case_sensitive_},
                {.labels = label_columns_.given() ? std::optional(*label_columns_) : std::nullopt,
                 .class_names = *class_names_},
                take_labels());
  }

  void run(const SampleContext& sample) const override {
    const int64_t record = sample.record();
    sample.set_source(index().source(record));
    emit_whole_file(File(files_.folder(), index().name(record)), sample);

    const DType type = label_dtype_.value_or(index().labels().dtype());
    const Tensor& labels = sample.allocate_output({type, {label_count(record)}}, 1);
    for (int64_t i = 0; i < labels.shape[0]; ++i) {
      store_number(label_at(record, i), type, labels.data + i * size_of(type));
    }
  }

 private:
  using Names = std::vector<std::string>;

  const FileIndex& index() const { return files_.index(); }
  bool has_labels() const { return index().labels().entry_count() > 0; }
  int64_t label_count(int64_t record) const {
    return has_labels() ? index().labels().count(record) : 1;
  }
  Number label_at(int64_t record, int64_t i) const {
    return has_labels() ? index().labels().at(record, i) : Number(record);
  }

  void check_label_counts() const {
    const int64_t files = files_.file_count();
    const std::vector<int>& counts = *label_counts_;
    const int64_t given = label_counts_.given() ? std::ssize(counts) : std::ssize(*labels_);
    if (given != files)
      fail_argument("expected one of `labels` for each of {} `files`, got {}", files, given);
    if (!label_counts_.given()) return;
    if (std::ranges::any_of(counts, [](int count) { return count < 0; }) ||
        std::reduce(counts.begin(), counts.end(), int64_t{0}) != std::ssize(*labels_)) {
      fail_argument("expected `label_counts` that add up to the {} `labels`", labels_->size());
    }
  }

  Labels take_labels() {
    const std::vector<double> values = labels_.take();
    const std::vector<int> counts = label_counts_.take();
    const int64_t entries = counts.empty() ? std::ssize(values) : std::ssize(counts);
    Labels labels(entries);
    std::vector<Number> numbers;
    for (int64_t entry = 0, next = 0; entry < entries; ++entry) {
      numbers.clear();
      for (int left = counts.empty() ? 1 : counts[entry]; left > 0; --left) {
        const double value = values[next++];
        if (std::isfinite(value) && std::abs(value) >= 0x1p53 && !is_floating(*label_dtype_)) {
          fail_argument("expected `labels` below 2^53, or a floating `label_dtype`, got {}", value);
        }
        numbers.emplace_back(value);
      }
      labels.add(numbers);
    }
    return labels;
  }

  FileArguments files_{
      this,
      "A folder with a folder of files for each class, labelled from 0 in order of name. With "
      "`files` or `file_list`, the folder that relative paths start from. It may be remote.",
      "A text or CSV file with a path and its labels on each line. Without `file_root`, relative "
      "paths start from its folder."};
  Arg<std::vector<double>> labels_{this, "labels",
                                   "A label for each of `files`, or in Python a list of labels for "
                                   "each; by default, the file's place in the list.",
                                   Nan::allowed};
  Arg<std::vector<int>> label_counts_{
      this, "label_counts", "How many of a flat `labels` belong to each file, if not one."};
  Arg<Names> label_columns_{this, "label_columns",
                            "The columns of labels in the header of `file_list`. With [], lines "
                            "need no labels, and are numbered."};
  Arg<Names> class_names_{this, "class_names",
                          "The classes that `file_list` names, in the order of their numbers. By "
                          "default, those that occur in it, in order of name."};
  Arg<DType> label_dtype_{
      this, "label_dtype",
      "The labels' type; by default int32, or int64 or float32 if one needs it."};
  Arg<Names> file_filters_{this, "file_filters", image_and_audio_patterns(),
                           "Glob patterns for the files to take from the class folders."};
  Arg<Names> dir_filters_{this, "dir_filters", "Glob patterns for the class folders to take."};
  Arg<bool> case_sensitive_{this, "case_sensitive_filter", false,
                            "Whether the patterns tell upper case from lower."};
};

FEEDLINE_OPERATOR(FileReader,
                  Reader::schema("readers.file",
                                 "Reads whole files, and returns their bytes and their labels.\n\n"
                                 "Hidden files and folders are not samples, nor is anything "
                                 "deeper than the class folders."));

}  // namespace
}  // namespace feedline
