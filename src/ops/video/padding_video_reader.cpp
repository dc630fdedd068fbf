#include "core/fail.h"
#include "ops/video/clip_reader.h"

namespace feedline {
namespace {

class PaddingVideoReader final : public ClipReader {
 public:
  void configure(const NodeSetup& setup) override {
    ClipReader::configure(setup);
    padding_.configure();
    if (*format_ != "frames" && *format_ != "timestamps") {
      fail_argument(R"(expected `file_list_format` to be "frames" or "timestamps", got "{}")",
                    *format_);
    }
    const BoundRules rules = bound_rules();
    if (!rules.rounds_start_up && !rules.rounds_end_up && *rounding_ != "all_down") {
      fail_argument(
          R"(expected `file_list_rounding` to be "start_down_end_up", "start_up_end_down", )"
          R"("all_up" or "all_down", got "{}")",
          *rounding_);
    }
  }

 private:
  BoundRules bound_rules() const override {
    return {*format_ == "frames", *rounding_ == "all_up" || *rounding_ == "start_up_end_down",
            *rounding_ == "all_up" || *rounding_ == "start_down_end_up"};
  }

  // As in DALI, a clip needs a whole stride after its last frame, and padding adds one clip.
  int64_t count_clips(int64_t frames) const override {
    const int64_t needed = int64_t{sequence_length()} * stride();
    const int64_t whole = frames < needed ? 0 : (frames - needed) / step() + 1;
    return whole + (padding() != FramePadding::none && whole * step() < frames ? 1 : 0);
  }

  FramePadding padding() const override { return padding_.padding(); }

  void complete(Clip::Plan& plan, const SampleContext&) const override {
    plan.fill = padding_.fill();
  }

  FramePaddingArguments padding_{this, "none"};
  Arg<std::string> format_{this, "file_list_format", "timestamps",
                           "What the bounds in `file_list` are: \"timestamps\" in seconds, or "
                           "\"frames\". The end is not included."};
  Arg<std::string> rounding_{this, "file_list_rounding", "start_down_end_up",
                             "For bounds that fall between frames: \"start_down_end_up\", "
                             "\"start_up_end_down\", \"all_up\" or \"all_down\"."};
};

FEEDLINE_OPERATOR(PaddingVideoReader,
                  ClipReader::schema("experimental.readers.video",
                                     "Reads clips of frames from video files. With a `pad_mode`, "
                                     "each video has one more clip for the frames that are left."));

}  // namespace
}  // namespace feedline
