#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "io/containers/braces.h"
#include "io/containers/recordio.h"
#include "ops/readers/container_reader.h"

namespace feedline {
namespace {

class MxnetReader final : public ContainerReader {
 public:
  int output_count() const override { return 2; }

  void open(const PipelineSetup&) override {
    open_files(expanded(paths_));
    if (const auto indexes = expand_braces(*index_paths_); indexes.size() == 1) {
      return load_joint_index(files().read_index(indexes[0]));
    }
    const std::vector<std::string> indexes = index_paths(index_paths_);
    index_files([&](int file) {
      if (indexes.empty()) return scan_recordio(files(), file);
      const IndexText index = files().read_index(indexes[file]);
      return load_recordio_index(files(), file, index, read_recordio_offsets(index), 0);
    });
  }

  void run(const SampleContext& sample) const override {
    const ContainerRecord record = record_of(sample);
    name_sample(sample, record);
    const Stretch own = trim_recordio(files(), record.file, record.components[0]);
    const RecordBytes bytes(sample, files(), record.file, own, 0);
    std::string joined;
    const auto [labels, image] = parse_recordio(bytes.bytes(), own.offset, joined);
    bytes.emit(0, image);
    bytes.emit(1, {DType::float32, {std::ssize(labels) / 4}}, labels);
  }

  int64_t label(int64_t record) const override {
    const ContainerRecord found = locate(record);
    const float label = peek_recordio_label(files(), found.file, found.components[0]).value_or(0);
    if (label != std::trunc(label) || std::abs(label) > 0x1p62F) {
      fail_data(R"(expected a class number in "{}" at offset {}, got {})", files().name(found.file),
                found.components[0].offset, label);
    }
    return static_cast<int64_t>(label);
  }

 private:
  // Its offsets count through the files, as if they were one.
  void load_joint_index(const IndexText& index) {
    const std::vector<int64_t> offsets = read_recordio_offsets(index);
    std::vector<int64_t> origins{0};
    for (int file = 0; file < files().count(); ++file) {
      origins.push_back(origins.back() + files().size(file));
    }
    index_files([&](int file) {
      const auto begin = std::ranges::lower_bound(offsets, origins[file]);
      const auto end = file + 1 < files().count()
                           ? std::ranges::lower_bound(offsets, origins[file + 1])
                           : offsets.end();
      return load_recordio_index(files(), file, index, {begin, end}, origins[file]);
    });
  }

  Paths paths_{this, "path", required,
               R"(The .rec files. A path may have patterns such as "{000..123}".)"};
  Paths index_paths_{this, "index_path",
                     "An .idx file for each file, or one whose offsets count through all. Without "
                     "it, the files are indexed on opening."};
};

FEEDLINE_OPERATOR(MxnetReader,
                  Reader::schema("readers.mxnet",
                                 "Reads MXNet's RecordIO files, and returns the images' bytes and "
                                 "their float labels."));

}  // namespace
}  // namespace feedline
