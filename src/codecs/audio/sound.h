// Sound files to samples. Faults are `ErrorKind::bad_data`.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "codecs/bytes.h"
#include "kernels/signal/workspace.h"

namespace feedline::audio {

/// A file's bytes, in memory or fetched as they are needed.
class SoundFile {
 public:
  using Fetch = std::function<void(int64_t offset, std::span<std::byte> to)>;

  explicit SoundFile(Bytes bytes) : bytes_(bytes), size_(std::ssize(bytes)) {}
  SoundFile(int64_t size, Fetch fetch) : fetch_(std::move(fetch)), size_(size) {}

  int64_t size() const { return size_; }
  /// Returns how many bytes there were.
  int64_t read(int64_t offset, std::span<std::byte> to) const;
  /// With zeros for what lies past the end.
  std::string text(int64_t offset, int64_t count) const;
  Bytes whole();
  /// From now on the file is only this part of itself.
  void narrow(int64_t offset, int64_t size);

 private:
  Bytes bytes_;
  Fetch fetch_;  // Empty once the bytes are in memory.
  std::unique_ptr<uint8_t[]> fetched_;
  int64_t start_ = 0, size_;
};

struct SoundRequest {
  double offset = 0;  ///< In seconds.
  std::optional<double> duration;
  /// Integer formats then give int32, with their bits at the top, instead of floats from -1 to 1.
  std::function<bool(int channels, int rate)> takes_integers;
};

struct FrameRange {
  int64_t first, count;
};

/// Decoded samples, with their channels interleaved. Memory grows only with what is really there.
class Sound {
 public:
  static constexpr int64_t kUnknownLength = INT64_MAX;

  /// For decoders, once they know the format. Returns the frames to give.
  FrameRange start(const SoundRequest& request, int channels, int rate, int64_t file_frames,
                   bool has_integers);
  /// Room for `frames` more, of float or int32. `keep` then says how many were filled.
  void* room_for(int64_t frames);
  void keep(int64_t frames) { frames_ += frames; }

  int channels() const { return channels_; }
  int rate() const { return rate_; }
  int64_t frames() const { return frames_; }
  /// Of the whole file, as it says.
  int64_t file_frames() const { return file_frames_; }
  bool is_integer() const { return is_integer_; }
  float* floats() const { return space_.floats(); }
  const int32_t* integers() const { return reinterpret_cast<const int32_t*>(floats()); }

  /// Replaces the channels, which must be floats, by their mean.
  void downmix();

 private:
  dsp::Workspace space_;
  int channels_ = 0, rate_ = 0;
  int64_t frames_ = 0, file_frames_ = 0;
  bool is_integer_ = false;
};

void decode_sound(SoundFile& file, const SoundRequest& request, Sound& sound);

}  // namespace feedline::audio
