#include "io/containers/tfrecord.h"

#include <atomic>

#include "io/containers/protobuf.h"
#include "ops/readers/tfrecord_feature.h"

namespace feedline {
namespace {

class TfRecordReader final : public ContainerReader {
 public:
  void configure(const NodeSetup& setup) override {
    ContainerReader::configure(setup);
    if (descriptions_->empty()) fail_argument("expected `features` to name a feature, got none");
    if (defaults_.given() && defaults_->size() != descriptions_->size()) {
      fail_argument("expected one of `feature_defaults` for each of {} `features`, got {}",
                    descriptions_->size(), defaults_->size());
    }
    for (int i = 0; i < output_count(); ++i) {
      features_.emplace_back((*descriptions_)[i], defaults_.given() ? (*defaults_)[i] : "");
      sign((*descriptions_)[i]);
      if (host_ < 0 && features_[i].is_string()) host_ = i;
    }
  }

  int output_count() const override { return static_cast<int>(descriptions_->size()); }

  void open(const PipelineSetup&) override {
    open_files(expanded(paths_));
    const std::vector<std::string> indexes = index_paths(index_paths_);
    if (should_stream(!indexes.empty())) return;
    index_files([&](int file) {
      if (indexes.empty()) return RecordTable(1, *scan(files().stream(file, ""), false));
      return load_tfrecord_index(files(), file, files().read_index(indexes[file]));
    });
  }

  void run(const SampleContext& sample) const override {
    const ContainerRecord record = record_of(sample);
    const int host = host_.load(std::memory_order_relaxed);
    const RecordBytes bytes = read_record(sample, record, host);
    const std::string_view example = tfrecord_payload(bytes.bytes(), record.components[0].offset);

    auto& found = sample.state<std::vector<std::string_view>>();
    found.assign(features_.size(), {});
    protobuf::for_each_bytes(example, 1, [&](std::string_view map) {
      protobuf::for_each_bytes(map, 1, [&](std::string_view entry) {
        const std::string_view name = protobuf::find_bytes(entry, 1).value_or("");
        for (size_t i = 0; i < features_.size(); ++i) {
          if (features_[i].name() == name) found[i] = protobuf::find_bytes(entry, 2).value_or("");
        }
      });
    });
    for (int i = 0; i < output_count(); ++i) {
      features_[i].emit(sample, bytes, i, found[i]);
      if (i != host && features_[i].is_string() && found[i].size() > example.size() / 2) {
        host_.store(i, std::memory_order_relaxed);
      }
    }
  }

 private:
  std::unique_ptr<Scanner> scan(ByteStream stream, bool keeps_contents) const override {
    return scan_tfrecords(std::move(stream), keeps_contents);
  }

  Paths paths_{this, "path", required,
               R"(The files. A path may have patterns such as "{000..123}".)"};
  Paths index_paths_{
      this, "index_path",
      "An index for each file, as tfrecord2idx writes them. Without them, local files "
      "are indexed on opening, and remote ones are streamed."};
  Arg<std::vector<std::string>> descriptions_{
      this, "features", required,
      "A dict from names to the features of `feedline.tfrecord`. In C and C++, a list such as "
      R"("image=string", "label=int64[1]", "boxes=float32[*,4]".)"};
  Arg<std::vector<std::string>> defaults_{this, "feature_defaults",
                                          "With a list of `features`: for each, as text, the value "
                                          "in place of those that a record lacks."};
  std::vector<TfFeature> features_;
  // The output that records are read into. It follows the largest string, and changes no result.
  mutable std::atomic<int> host_ = -1;
};

FEEDLINE_OPERATOR(
    TfRecordReader,
    Reader::schema("readers.tfrecord",
                   "Reads `tf.train.Example` records, and returns a dict of their "
                   "features.\n\n"
                   "Checksums are verified. Files compressed with gzip are streamed."));

}  // namespace
}  // namespace feedline
