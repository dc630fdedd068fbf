#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>

#include "io/file_index.h"
#include "ops/audio/sound_output.h"
#include "ops/readers/nemo_asr_manifest.h"
#include "ops/readers/reader.h"
#include "ops/readers/storage_arguments.h"

namespace feedline {
namespace {

// An excerpt's bytes are fetched as the decoder asks, which it does in small pieces.
class BufferedSound {
 public:
  BufferedSound(const Folder& folder, const char* path) : file_(folder, path) {}

  audio::SoundFile file() {
    return {file_.size(), [this](int64_t offset, std::span<std::byte> to) { read(offset, to); }};
  }

 private:
  void read(int64_t offset, std::span<std::byte> to) {
    const int64_t piece = file_.is_remote() ? 1 << 20 : 32 << 10;
    if (std::ssize(to) >= piece) return file_.read(offset, to);
    if (offset < start_ || offset + std::ssize(to) > start_ + std::ssize(buffer_)) {
      start_ = offset;
      buffer_.resize(std::min(piece, file_.size() - offset));
      file_.read(offset, buffer_);
    }
    std::copy_n(buffer_.begin() + (offset - start_), to.size(), to.begin());
  }

  File file_;
  std::vector<std::byte> buffer_;
  int64_t start_ = 0;
};

class NemoAsrReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    output_.check();
    storage_.options();
    if (manifests_->empty()) fail_argument("expected `manifest_filepaths` to name a file, got []");
  }

  int output_count() const override { return 1 + *gives_rate_ + *gives_text_ + *gives_index_; }
  int64_t record_count() const override { return std::ssize(entries_); }

  uint64_t fingerprint() const override {
    uint64_t key = files_.fingerprint();
    for (const Entry& entry : entries_) key = mix_key(key, std::bit_cast<uint64_t>(entry.offset));
    return key;
  }

  Shape extent(int64_t record) const override {
    std::call_once(finds_rate_, [this] {
      usual_rate_ = *rate_;
      for (int64_t i = 0; i < record_count() && usual_rate_ <= 0; ++i) {
        usual_rate_ = measure(files_.name(i), 0).rate;
      }
    });
    const Entry& entry = entries_[record];
    const double seconds =
        entry.duration ? *entry.duration : measure(files_.name(record), entry.offset).seconds;
    return {static_cast<int64_t>(std::clamp(std::ceil(seconds * usual_rate_ - 1e-6), 1.0, 0x1p40))};
  }

  void open(const PipelineSetup&) override {
    folder_.emplace("", storage_.options());
    std::string names;
    int64_t listed = 0;
    for (const std::string& manifest : *manifests_) {
      for (const Utterance& utterance : read_manifest(manifest, storage_.options())) {
        ++listed;
        if (!is_wanted(utterance)) continue;
        names.append(utterance.path).push_back('\0');
        entries_.push_back({utterance.offset, utterance.duration, texts_.size()});
        if (*gives_text_) texts_ += utterance.text;
      }
    }
    if (entries_.empty()) {
      fail_data("expected entries in \"{}\", got {}", without_secrets(manifests_->front()),
                listed == 0 ? "none" : "only ones outside `min_duration` and `max_duration`");
    }
    files_ = FileIndex("", std::move(names));
    folder_->prepare_for(files_.name(0));
  }

  void run(const SampleContext& sample) const override {
    const int64_t record = sample.record();
    const Entry& entry = entries_[record];
    sample.set_source(files_.source(record));
    BufferedSound sound(*folder_, files_.name(record));
    audio::SoundFile file = sound.file();
    const float rate = output_.decode(sample, file, {entry.offset, entry.duration}, *rate_);
    int next = 1;
    if (*gives_rate_) *sample.allocate_output({DType::float32}, next++).as<float>() = rate;
    if (*gives_text_) {
      const size_t end = record + 1 < record_count() ? entries_[record + 1].text : texts_.size();
      const TensorDesc desc{DType::uint8, {static_cast<int64_t>(end - entry.text)}, "U"};
      std::copy_n(&texts_[entry.text], desc.bytes(),
                  sample.allocate_output(desc, next++).as<char>());
    }
    if (*gives_index_) *sample.allocate_output({DType::int64, {1}}, next).as<int64_t>() = record;
  }

 private:
  struct Entry {
    double offset;
    std::optional<double> duration;
    size_t text;  // Where it starts.
  };

  struct Measures {
    double seconds = 0;
    int rate = 0;
  };

  // Zeros for a bad file, which fails when its turn comes.
  Measures measure(const char* path, double offset) const {
    try {
      BufferedSound buffered(*folder_, path);
      audio::SoundFile file = buffered.file();
      audio::Sound head;
      audio::decode_sound(file, {0, 0.0}, head);
      int64_t frames = head.file_frames();
      if (frames == audio::Sound::kUnknownLength) {
        audio::Sound all;
        audio::decode_sound(file, {}, all);
        frames = all.frames();
      }
      const double seconds = static_cast<double>(frames) / head.rate() - offset;
      return seconds < 0 ? Measures() : Measures{seconds, head.rate()};
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_data) throw;
      return {};
    }
  }

  bool is_wanted(const Utterance& utterance) const {
    if (*shortest_ <= 0 && *longest_ <= 0) return true;
    const Measures measures = utterance.duration
                                  ? Measures{*utterance.duration, 1}
                                  : measure(utterance.path.c_str(), utterance.offset);
    const auto seconds = static_cast<float>(measures.seconds);
    return measures.rate == 0 ||
           (seconds >= *shortest_ && (*longest_ <= 0 || seconds <= *longest_));
  }

  Arg<std::vector<std::string>> manifests_{
      this, "manifest_filepaths", required,
      "Files of JSON objects, each with `audio_filepath` and perhaps `text`, and `offset` and "
      "`duration` in seconds."};
  Arg<float> rate_{this, "sample_rate", -1, "The rate to resample to, in Hz, if it is positive."};
  Arg<float> shortest_{this, "min_duration", 0, "Leaves out entries of fewer seconds."};
  Arg<float> longest_{this, "max_duration", 0, "Unless 0, leaves out entries of more seconds."};
  Arg<bool> gives_rate_{this, "read_sample_rate", true, "Whether to return the rate."};
  Arg<bool> gives_text_{this, "read_text", true, "Whether to return the text, in UTF-8."};
  Arg<bool> gives_index_{this, "read_idxs", false,
                         "Whether to return the entry's place among those that are not left out."};
  SoundOutput output_{this, true};
  StorageArguments storage_{this};

  std::optional<Folder> folder_;
  FileIndex files_;
  std::vector<Entry> entries_;
  std::string texts_;
  mutable std::once_flag finds_rate_;
  mutable double usual_rate_ = 0;
};

FEEDLINE_OPERATOR(NemoAsrReader,
                  Reader::schema("readers.nemo_asr",
                                 "Reads and decodes the speech that NeMo manifests list.\n\n"
                                 "It returns the samples and then, as asked, the rate, the text "
                                 "and the index. For buckets, lengths are in samples at "
                                 "`sample_rate`, or else at the first file's rate."));

}  // namespace
}  // namespace feedline
