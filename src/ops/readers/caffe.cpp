#include "io/containers/protobuf.h"
#include "ops/readers/lmdb_reader.h"

namespace feedline {
namespace {

class CaffeReader final : public LmdbReader {
 public:
  void configure(const NodeSetup& setup) override {
    LmdbReader::configure(setup);
    if (output_count() == 0)
      fail_argument("expected `image_available` or `label_available`, got neither");
  }

  int output_count() const override {
    return static_cast<int>(*has_image_) + static_cast<int>(*has_label_);
  }

  void run(const SampleContext& sample) const override {
    constexpr int kDataField = 4, kLabelField = 5;
    const RecordBytes datum = read_record(sample, record_of(sample), *has_image_ ? 0 : -1);
    if (*has_image_) datum.emit(0, protobuf::find_bytes(datum.bytes(), kDataField).value_or(""));
    if (!*has_label_) return;
    const auto label = protobuf::find_int32(datum.bytes(), kLabelField);
    const Tensor& output =
        sample.allocate_output({DType::int32, {label ? 1 : 0}}, output_count() - 1);
    if (label) *output.as<int32_t>() = *label;
  }

 private:
  Arg<bool> has_image_{this, "image_available", true, "Whether to return the images."};
  Arg<bool> has_label_{this, "label_available", true, "Whether to return the labels."};
};

FEEDLINE_OPERATOR(
    CaffeReader, Reader::schema("readers.caffe",
                                "Reads Caffe's `Datum` records from LMDBs, and returns the images' "
                                "bytes and their labels.\n\n"
                                "What a record lacks is an empty tensor."));

}  // namespace
}  // namespace feedline
