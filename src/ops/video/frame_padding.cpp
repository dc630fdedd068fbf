#include "ops/video/frame_padding.h"

#include <algorithm>

#include "core/fail.h"
#include "ops/video/clip.h"

namespace feedline {

int padded_frame(int64_t frame, FrameRange range, FramePadding padding) {
  if (frame >= range.begin && frame < range.end) return static_cast<int>(frame);
  if (padding == FramePadding::none) {
    fail_data("expected a frame from {} to {}, or a `pad_mode`, got frame {}", range.begin,
              range.end - 1, frame);
  }
  if (padding == FramePadding::constant) return kFillFrame;
  const int64_t count = range.end - range.begin;
  if (padding == FramePadding::edge || count == 1) {
    return frame < range.begin ? range.begin : range.end - 1;
  }
  const int64_t repeats_ends = padding == FramePadding::symmetric ? 1 : 0;
  const int64_t period = 2 * (count - 1 + repeats_ends);
  const int64_t phase = ((frame - range.begin) % period + period) % period;
  return static_cast<int>(range.begin + (phase < count ? phase : period - phase - repeats_ends));
}

std::vector<int> strided_frames(int64_t start, int64_t count, int stride, FrameRange range,
                                FramePadding padding) {
  std::vector<int> frames;
  for (int64_t frame = start; std::ssize(frames) < count; frame += stride) {
    if (padding == FramePadding::none && frame >= range.end) break;
    frames.push_back(padded_frame(frame, range, padding));
  }
  return frames;
}

int checked_frame_count(int64_t count, int least, std::string_view argument) {
  constexpr int kMost = 1 << 24;
  if (count < least || count > kMost) {
    fail_argument("expected `{}` from {} to {}, got {}", argument, least, kMost, count);
  }
  return static_cast<int>(count);
}

FramePaddingArguments::FramePaddingArguments(Operator* owner, const char* default_mode)
    : mode_(owner, "pad_mode", default_mode,
            "What follows the frames ABC when more are needed: \"none\"; \"constant\", frames of "
            "`fill_value`; \"edge\" or \"repeat\", CCC; \"symmetric\" or \"reflect_1001\", CBA; "
            "\"reflect\" or \"reflect_101\", BAB."),
      fill_value_(owner, "fill_value", {0},
                  "The colour of constant padding, from 0 to 255: one value or three.") {}

void FramePaddingArguments::configure() {
  using enum FramePadding;
  constexpr std::pair<std::string_view, FramePadding> kModes[] = {
      {"none", none},       {"constant", constant},   {"edge", edge},
      {"repeat", edge},     {"symmetric", symmetric}, {"reflect_1001", symmetric},
      {"reflect", reflect}, {"reflect_101", reflect}};
  const auto* mode = std::ranges::find_if(kModes, [&](const auto& m) { return m.first == *mode_; });
  if (mode == std::end(kModes)) {
    fail_argument(
        R"(expected `pad_mode` to be "none", "constant", "edge", "symmetric" or "reflect", got "{}")",
        *mode_);
  }
  padding_ = mode->second;
  const std::vector<int>& values = *fill_value_;
  if ((values.size() != 1 && values.size() != fill_.size()) ||
      std::ranges::any_of(values, [](int value) { return value < 0 || value > 255; })) {
    fail_argument("expected one or three `fill_value`s from 0 to 255, got {}",
                  to_string(Value(std::vector<int64_t>(values.begin(), values.end()))));
  }
  for (size_t i = 0; i < fill_.size(); ++i) {
    fill_[i] = static_cast<uint8_t>(values[i % values.size()]);
  }
}

}  // namespace feedline
