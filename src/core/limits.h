// Checking against the limits of `feedline/limits.h`.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace feedline {

enum class Limit : uint8_t {
  pixels,
  audio_samples,
  video_frames,
  record_bytes,
  sample_bytes,
  nesting,
  queued_bytes,
  read_ahead_bytes,
  listed_skips,
};

inline constexpr size_t kLimitCount = 9;
extern std::array<std::atomic<int64_t>, kLimitCount> limit_values;

inline int64_t limit_of(Limit limit) {
  return limit_values[static_cast<size_t>(limit)].load(std::memory_order_relaxed);
}

/// The end of a refusal's message.
std::string how_to_raise(Limit limit);

/// Throws if one of the environment's variables for the limits could not be understood.
void check_limit_variables();

/// Why so large a file or record is not read as a sample.
std::string describe_large_record(int64_t bytes);
void check_record_size(int64_t bytes);
/// `what` is, for example, "a mask".
void check_pixel_count(std::string_view what, int width, int height);

}  // namespace feedline
