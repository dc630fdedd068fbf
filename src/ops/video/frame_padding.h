#pragma once

#include <vector>

#include "feedline/operator.h"

namespace feedline {

enum class FramePadding : int8_t { none, constant, edge, symmetric, reflect };

/// The frames [begin, end) of a video.
struct FrameRange {
  int begin = 0;
  int end = 0;
};

/// What stands for a frame outside the range, which is not empty. Throws if nothing does.
int padded_frame(int64_t frame, FrameRange range, FramePadding padding);

/// `count` frames, `stride` apart. With no padding, they stop at the range's end.
std::vector<int> strided_frames(int64_t start, int64_t count, int stride, FrameRange range,
                                FramePadding padding);

/// Throws unless an argument that counts frames is from `least` to about a week's worth.
int checked_frame_count(int64_t count, int least, std::string_view argument);

/// The arguments that say what follows a video's last frame.
class FramePaddingArguments {
 public:
  FramePaddingArguments(Operator* owner, const char* default_mode);

  /// Call from `configure`.
  void configure();
  FramePadding padding() const { return padding_; }
  std::array<uint8_t, 3> fill() const { return fill_; }

 private:
  Arg<std::string> mode_;
  Arg<std::vector<int>> fill_value_;
  FramePadding padding_ = FramePadding::none;
  std::array<uint8_t, 3> fill_{};
};

}  // namespace feedline
