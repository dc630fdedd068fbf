#include <algorithm>
#include <deque>
#include <numeric>

#include "core/exhaustion.h"
#include "core/fail.h"
#include "feedline/source.h"
#include "ops/shared/byte_input.h"
#include "ops/sources/feed_copier.h"
#include "ops/video/clip_device.h"
#include "ops/video/frame_padding.h"

namespace feedline {
namespace {

// In the queue of batches, a clip is an element of `starts`, with its video as the owner.
struct FedVideo {
  Tensor file;
  video::VideoIndex index;
  std::exception_ptr fault;
  std::vector<int> starts;

  video::VideoBytes bytes() const { return video::VideoBytes::of({file.data, file.bytes()}); }
};

class VideoInput final : public Operator, public FedSource {
 public:
  void configure(const NodeSetup& setup) override {
    device_.configure(setup);
    checked_frame_count(*sequence_length_, 1, sequence_length_.name());
    if (*policy_ != "partial" && *policy_ != "pad") {
      fail_argument(R"(expected `last_sequence_policy` to be "partial" or "pad", got "{}")",
                    *policy_);
    }
  }

  void open(const PipelineSetup& setup) override {
    device_.open(setup);
    batch_size_ = setup.max_batch_size;
  }

  InputDeclaration declaration() const override { return {DType::uint8, 1}; }

  ProvidedBatch accept(std::span<const ArrayView> arrays, const FeedOptions& options, Memory,
                       int) const override {
    if (options.device != Device::cpu) {
      fail_argument("expected a video's bytes on the CPU, got them on the GPU");
    }
    std::vector<Tensor> clips;
    for (const ArrayView& array : arrays) {
      const std::shared_ptr<FedVideo> fed = index_video(array, options.no_copy.value_or(*no_copy_));
      for (int& start : fed->starts) {
        clips.push_back({{DType::int32}, reinterpret_cast<std::byte*>(&start), fed});
      }
    }
    return {Batch(std::move(clips), Device::cpu)};
  }

  void push(ProvidedBatch batch) override {
    clips_.insert(clips_.end(), batch.batch.samples().begin(), batch.batch.samples().end());
  }
  void put_back(ProvidedBatch batch) override {
    clips_.insert(clips_.begin(), batch.batch.samples().begin(), batch.batch.samples().end());
  }
  void clear() override { clips_.clear(); }
  bool is_blocking() const override { return *blocking_; }
  bool has_batch(bool) const override { return !clips_.empty(); }

  ProvidedBatch take_batch() override {
    std::vector<Tensor> taken;
    while (!clips_.empty() && std::ssize(taken) < batch_size_ &&
           (taken.empty() || clips_.front().owner == taken[0].owner)) {
      taken.push_back(std::move(clips_.front()));
      clips_.pop_front();
    }
    return {Batch(std::move(taken), Device::cpu)};
  }

  void survey(const BatchContext& batch) const override {
    batch.state<const Batch*>() = &batch.provided().batch;
  }

  void plan(const SampleContext& sample) const override {
    const FedVideo& fed = video_of(sample);
    if (fed.file.source) sample.set_source(*fed.file.source);
    if (fed.fault) std::rethrow_exception(fed.fault);
    const FramePadding padding = *policy_ == "pad" ? FramePadding::constant : FramePadding::none;
    sample.state<Clip>().plan(
        {&fed.index, strided_frames(*clip_of(sample).as<int>(), *sequence_length_, 1,
                                    {0, fed.index.frame_count()}, padding)},
        sample);
  }

  void run(const SampleContext& sample) const override {
    const FedVideo& fed = video_of(sample);
    device_.decode(sample.state<Clip>(), [&] { return fed.bytes(); }, sample);
  }

  void prepare(const SampleContext& sample) const override { run(sample); }

  void launch(const BatchContext& batch) const override {
    for (const SampleContext& sample : batch.samples()) {
      sample.state<Clip>().launch(sample, batch.gpu());
    }
  }

 private:
  static const Tensor& clip_of(const SampleContext& sample) {
    return (*sample.batch_state<const Batch*>())[sample.index()];
  }
  static const FedVideo& video_of(const SampleContext& sample) {
    return *static_cast<FedVideo*>(clip_of(sample).owner.get());
  }

  std::shared_ptr<FedVideo> index_video(const ArrayView& array, bool no_copy) const {
    auto fed = std::make_shared<FedVideo>();
    fed->file = array.tensor;
    if (const size_t size = bytes_of(fed->file).size(); !no_copy || array.strides) {
      const Buffer copy = allocate(Memory::host, size);
      copy_dense(array, copy.get());
      fed->file.data = copy.get();
      fed->file.owner = copy;
    }
    try {
      fed->index = call_codec([&] { return device_.open_stream(fed->bytes())->scan(); });
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_data) throw;
      fed->fault = std::current_exception();  // It is one sample, which fails in its turn.
    }
    for (int start = 0; start == 0 || start < fed->index.frame_count();
         start += *sequence_length_) {
      fed->starts.push_back(start);
    }
    return fed;
  }

  Arg<int> sequence_length_{this, "sequence_length", required, "The number of frames in a clip."};
  Arg<std::string> policy_{this, "last_sequence_policy", "partial",
                           "For a video's last clip: \"partial\" lets it be shorter, and \"pad\" "
                           "fills it with black frames."};
  Arg<bool> no_copy_{this, "no_copy", false,
                     "Whether to read the fed memory itself. It must then stay unchanged until the "
                     "video's last batch has been returned."};
  Arg<bool> blocking_{this, "blocking", false,
                      "Whether running waits for another thread to feed a video, instead of "
                      "failing."};
  ClipDevice device_;
  int batch_size_ = 1;
  std::deque<Tensor> clips_;
};

FEEDLINE_OPERATOR(VideoInput,
                  Schema("experimental.inputs.video",
                         "Cuts videos that are given to `feed_input` into consecutive clips of RGB "
                         "frames, decoding a batch at a time.\n\nOne feeding serves as many runs "
                         "as its clips fill. A batch holds clips of one video, so a video's last "
                         "batch may be short.")
                      .cpu()
                      .mixed()
                      .inputs(0, 0)
                      .sees_batch());

}  // namespace
}  // namespace feedline
