#pragma once

#include <cstdint>
#include <vector>

#include "codecs/orientation.h"

namespace feedline::video {

/// When each frame is shown, in seconds from the first. A constant rate takes no memory.
class FrameTimes {
 public:
  FrameTimes() = default;
  /// `ticks` ascend. `lone_duration` is how long the frame lasts if there is only one.
  FrameTimes(const std::vector<int64_t>& ticks, int64_t tick_numerator, int64_t tick_denominator,
             double lone_duration);

  int count() const { return count_; }
  double at(int frame) const;
  /// The last frame is taken to last as long as the one before it.
  double duration() const { return duration_; }
  /// The frame number at a time, with a fraction between two frames; from 0 to `count()`.
  double position_of(double seconds) const;

 private:
  int count_ = 0;
  double numerator_ = 1, denominator_ = 1, period_ = 0, duration_ = 0;
  std::vector<double> ticks_;
};

/// Enough to know a packet again after a seek.
struct PacketMark {
  int64_t offset = 0;
  int64_t shown_at = 0;
  int64_t decoded_at = 0;
  int size = 0;
};

/// A packet that decoding can start from.
struct KeyPacket {
  PacketMark mark;
  int number = 0;
  int first_frame = 0;  ///< Frames before this one need an earlier key, wherever their packets are.
};

/// What one pass over a video finds out. Packets are numbered in the order of decoding, and frames
/// in the order of showing.
struct VideoIndex {
  static constexpr int kNotShown = -1;

  /// No two scans give the same.
  uint64_t serial = 0;
  /// Videos that have the same, other than 0, can use one another's decoders.
  uint64_t decoder_kind = 0;
  int width = 0;  ///< As stored.
  int height = 0;
  Orientation orientation;
  FrameTimes times;
  std::vector<int> frame_of_packet;
  std::vector<KeyPacket> keys;  ///< Ascending, and starting with the first packet.
  /// The most frames that are decoded before one and shown after it.
  int reorder_depth = 0;
  /// Whether the decoder can be trusted to know the frames that no other refers to.
  bool can_skip_frames = false;

  int frame_count() const { return times.count(); }
  int upright_width() const { return orientation.transposes ? height : width; }
  int upright_height() const { return orientation.transposes ? width : height; }
  /// The last of `keys` from which the frame can be decoded.
  int key_of(int frame) const;
};

}  // namespace feedline::video
