#include "core/fail.h"
#include "ops/resize/filter_arguments.h"
#include "ops/resize/size_arguments.h"
#include "ops/video/clip_reader.h"

namespace feedline {
namespace {

class VideoReader : public ClipReader {
 public:
  void configure(const NodeSetup& setup) override {
    ClipReader::configure(setup);
    if (*channels_ != 3) fail_argument("expected `channels` of 3, got {}", *channels_);
    if (*dtype_ != DType::uint8 && *dtype_ != DType::float32) {
      fail_argument("expected `dtype` to be uint8 or float32, got {}", to_string(*dtype_));
    }
    if (*normalized_ && *dtype_ != DType::float32) {
      fail_argument("expected `dtype` to be float32 with `normalized`, got uint8");
    }
  }

 protected:
  void complete(Clip::Plan& plan, const SampleContext&) const override {
    plan.format.is_float = *dtype_ == DType::float32;
    plan.format.is_normalized = *normalized_;
  }

 private:
  BoundRules bound_rules() const override {
    const bool widens = *include_preceding_ && !*list_counts_frames_;
    return {*list_counts_frames_, !widens, widens};
  }

  int64_t count_clips(int64_t frames) const override {
    const int64_t needed = *pad_sequences_ ? 1 : int64_t{sequence_length() - 1} * stride() + 1;
    return frames < needed ? 0 : (frames - needed) / step() + 1;
  }

  FramePadding padding() const override { return FramePadding::constant; }

  Arg<bool> pad_sequences_{this, "pad_sequences", false,
                           "Whether to keep the clips that run past a video's end, with zeros for "
                           "the missing frames."};
  Arg<bool> list_counts_frames_{this, "file_list_frame_num", false,
                                "Whether the bounds in `file_list` are frame numbers, not seconds. "
                                "The end is not included."};
  Arg<bool> include_preceding_{
      this, "file_list_include_preceding_frame", false,
      "Whether times in `file_list` that fall between frames round outwards, not inwards."};
  Arg<DType> dtype_{this, "dtype", DType::uint8,
                    "uint8, or float32, which keeps the precision of 10-bit video."};
  Arg<bool> normalized_{this, "normalized", false, "Whether floats end at 1, not at 255."};
  Arg<int> channels_{this, "channels", 3, "The number of channels, which must be 3."};
};

class ResizingVideoReader final : public VideoReader {
 public:
  void configure(const NodeSetup& setup) override {
    VideoReader::configure(setup);
    sizes_.configure();
  }

 private:
  void complete(Clip::Plan& plan, const SampleContext& sample) const override {
    VideoReader::complete(plan, sample);
    PerAxis<ResampleAxis> axes = sizes_.axes(sample, SpatialShape::of(plan.decoded()));
    filters_.choose(sample, axes[0]);
    filters_.choose(sample, axes[1]);
    plan.resize = {axes[0], axes[1]};
  }

  SizeArguments sizes_{this};
  FilterArguments filters_{this};
};

FEEDLINE_OPERATOR(VideoReader,
                  ClipReader::schema("readers.video", "Reads clips of frames from video files."));

FEEDLINE_OPERATOR(ResizingVideoReader,
                  ClipReader::schema("readers.video_resize",
                                     "Gives what `readers.video` followed by `resize` gives, "
                                     "without keeping a batch of frames at their full size."));

}  // namespace
}  // namespace feedline
