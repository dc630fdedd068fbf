#include "codecs/image.h"
#include "core/fail.h"
#include "core/limits.h"
#include "ops/readers/image_extent.h"
#include "ops/readers/reader.h"
#include "ops/readers/storage_arguments.h"

namespace feedline {
namespace {

class SequenceReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    for (const Arg<int>* count : {&length_, &step_, &stride_}) {
      if (**count < 1) fail_argument("expected `{}` of 1 or more, got {}", count->name(), **count);
    }
    storage_.options();
  }

  int64_t record_count() const override { return std::ssize(first_frames_); }
  uint64_t fingerprint() const override { return frames_.fingerprint(); }
  int64_t label(int64_t record) const override { return stream_of(first_frames_[record]); }
  Shape extent(int64_t record) const override {
    return image_extent(*folder_, frames_, first_frames_[record]);
  }

  void open(const PipelineSetup&) override {
    frames_ = index_class_folders(folder_.emplace(*root_, storage_.options()), {image_patterns()});
    const int64_t span = (*length_ - int64_t{1}) * *stride_ + 1;
    for (int64_t begin = 0, end = 0; begin < frames_.size(); begin = end) {
      while (end < frames_.size() && stream_of(end) == stream_of(begin)) ++end;
      for (int64_t first = begin; first + span <= end; first += *step_)
        first_frames_.push_back(first);
    }
    if (first_frames_.empty()) {
      fail_data("expected a folder of {} or more frames in \"{}\", got none", span, *root_);
    }
  }

  void run(const SampleContext& sample) const override {
    const int64_t first = first_frames_[sample.record()];
    sample.set_source(frames_.source(first));
    for (int64_t i = 0; i < *length_; ++i) {
      const int64_t frame = first + i * *stride_;
      try {
        decode_frame(sample, frame, i);
      } catch (const Error& error) {
        fail(error.kind(), "in the frame \"{}\": {}", frames_.name(frame), error.what());
      }
    }
  }

 private:
  int64_t stream_of(int64_t frame) const { return frames_.labels().at(frame, 0).whole; }

  void decode_frame(const SampleContext& sample, int64_t frame, int64_t place) const {
    const File file(*folder_, frames_.name(frame));
    check_record_size(file.size());
    const Buffer buffer = allocate(Memory::host, file.size());
    file.read(0, {buffer.get(), buffer.get() + file.size()});
    const Bytes encoded(reinterpret_cast<const uint8_t*>(buffer.get()), file.size());
    const ImageInfo info = probe_image(encoded);
    check_pixel_count("frames", info.width, info.height);
    const Shape shape{*length_, info.height, info.width, decoded_channels(info, {*type_})};
    if (place == 0) sample.allocate_output({DType::uint8, shape, "FHWC"});
    const Tensor& output = sample.output();
    if (shape != output.shape) {
      fail_data("expected a frame of {}x{}x{} like the first, got {}x{}x{}", output.shape[1],
                output.shape[2], output.shape[3], shape[1], shape[2], shape[3]);
    }
    decode_image(encoded, info, {0, 0, info.width, info.height}, {*type_},
                 output.as<uint8_t>() + place * (output.bytes() / *length_));
  }

  Arg<std::string> root_{
      this, "file_root", required,
      "A folder with a folder of images for each stream, whose frames are in order of name."};
  Arg<int> length_{this, "sequence_length", required, "The number of frames in a sample."};
  Arg<int> step_{this, "step", 1, "The distance between the first frames of samples."};
  Arg<int> stride_{this, "stride", 1, "The distance between the frames within a sample."};
  Arg<ImageType> type_{this, "image_type", ImageType::rgb, "The output's colour space."};
  StorageArguments storage_{this};
  std::optional<Folder> folder_;
  FileIndex frames_;
  std::vector<int64_t> first_frames_;
};

FEEDLINE_OPERATOR(
    SequenceReader,
    Reader::schema("readers.sequence",
                   "Reads and decodes sequences of frames that are stored as images.\n\n"
                   "A sequence lies within one stream, and is never padded."));

}  // namespace
}  // namespace feedline
