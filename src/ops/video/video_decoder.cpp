#include "core/fail.h"
#include "ops/shared/byte_input.h"
#include "ops/video/clip_device.h"
#include "ops/video/frame_padding.h"

namespace feedline {
namespace {

class VideoDecoder final : public Operator {
 public:
  void configure(const NodeSetup& setup) override {
    device_.configure(setup);
    padding_.configure();
    for (const SampleArg<int>* other : {&start_frame_, &end_frame_, &sequence_length_, &stride_}) {
      if (frames_.given() && other->given()) {
        fail_argument("expected `frames` or `{}`, got both", other->name());
      }
    }
    if (end_frame_.given() && sequence_length_.given()) {
      fail_argument("expected `end_frame` or `sequence_length`, got both");
    }
  }

  void open(const PipelineSetup& setup) override { device_.open(setup); }

  void plan(const SampleContext& sample) const override {
    State& state = sample.state<State>();
    state.stream.reset();
    auto stream = device_.open_stream(
        video::VideoBytes::of(std::as_bytes(std::span(bytes_of(sample.input())))));
    state.index = stream->scan();
    state.clip.plan({.index = &state.index,
                     .frames = choose_frames(sample, {0, state.index.frame_count()}),
                     .fill = padding_.fill()},
                    sample);
    state.stream = std::move(stream);
  }

  void run(const SampleContext& sample) const override {
    State& state = sample.state<State>();
    device_.decode_new(state.clip, std::move(state.stream), sample);
  }

  void prepare(const SampleContext& sample) const override { run(sample); }

  void launch(const BatchContext& batch) const override {
    for (const SampleContext& sample : batch.samples()) {
      sample.state<State>().clip.launch(sample, batch.gpu());
    }
  }

 private:
  struct State {
    video::VideoIndex index;
    std::unique_ptr<video::VideoStream> stream;  // From the plan until the frames are decoded.
    Clip clip;
  };

  std::vector<int> choose_frames(const SampleContext& sample, FrameRange whole) const {
    if (frames_.given()) {
      std::vector<int> frames = frames_(sample);
      for (int& frame : frames) frame = padded_frame(frame, whole, padding_.padding());
      return frames;
    }
    const int start = start_frame_(sample);
    const int stride = checked_frame_count(stride_(sample), 1, stride_.name());
    if (start >= whole.end) {
      fail_data("expected `start_frame` below the video's {} frames, got {}", whole.end, start);
    }
    int64_t count = 0;
    if (sequence_length_.given()) {
      count = checked_frame_count(sequence_length_(sample), 0, sequence_length_.name());
    } else {
      int64_t end = end_frame_.given() ? end_frame_(sample) : whole.end;
      if (end <= start) {
        fail_argument("expected `end_frame` above `start_frame` ({}), got {}", start, end);
      }
      if (padding_.padding() == FramePadding::none) end = std::min<int64_t>(end, whole.end);
      count =
          checked_frame_count((end - start + stride - 1) / stride, 0, "end_frame - start_frame");
    }
    return strided_frames(start, count, stride, whole, padding_.padding());
  }

  SampleArg<std::vector<int>> frames_{
      this, "frames", "The numbers of the frames to take, in any order and perhaps repeated."};
  SampleArg<int> start_frame_{this, "start_frame", 0, "The first frame to take."};
  SampleArg<int> end_frame_{this, "end_frame",
                            "The frame to stop before; by default, the video's end."};
  SampleArg<int> sequence_length_{this, "sequence_length", "How many frames to take."};
  SampleArg<int> stride_{this, "stride", 1, "The distance between the frames that are taken."};
  FramePaddingArguments padding_{this, "constant"};
  ClipDevice device_;
};

FEEDLINE_OPERATOR(VideoDecoder,
                  Schema("experimental.decoders.video",
                         "Decodes video files in memory to upright RGB frames, in the layout FHWC."
                         "\n\nIt takes all frames, or those in `frames`, or a range of them. Only "
                         "what those depend on is decoded.")
                      .cpu()
                      .mixed()
                      .inputs(1, 1, {InputUse::parameter}));

}  // namespace
}  // namespace feedline
