#include "codecs/audio/sound.h"

#include <algorithm>
#include <cstring>

#include "codecs/audio/flac.h"
#include "codecs/audio/framing.h"
#include "codecs/audio/sound_library.h"
#include "core/exhaustion.h"
#include "core/limits.h"

namespace feedline::audio {
namespace {

// A few bytes of FLAC can hold hours.
void check_size(int64_t frames, int channels) {
  if (const int64_t most = limit_of(Limit::audio_samples); frames > most / channels) {
    fail_data("expected at most {} samples, got {} in each of {} channels; {}", most, frames,
              channels, how_to_raise(Limit::audio_samples));
  }
}

// Rounds down, unless the time is a whole number of frames that was rounded on its way here.
int64_t frames_in(double seconds, int rate) {
  return static_cast<int64_t>(std::min(seconds * rate + 1e-6, 0x1p62));
}

}  // namespace

int64_t SoundFile::read(int64_t offset, std::span<std::byte> to) const {
  const int64_t count = std::min(size_ - offset, std::ssize(to));
  if (count <= 0) return 0;
  if (fetch_) {
    fetch_(start_ + offset, to.first(count));
  } else {
    std::memcpy(to.data(), bytes_.data() + offset, count);
  }
  return count;
}

std::string SoundFile::text(int64_t offset, int64_t count) const {
  std::string bytes(count, '\0');
  read(offset, std::as_writable_bytes(std::span(bytes)));
  return bytes;
}

Bytes SoundFile::whole() {
  if (fetch_) {
    fetched_ = std::make_unique_for_overwrite<uint8_t[]>(size_);
    const std::span bytes(fetched_.get(), size_);
    read(0, std::as_writable_bytes(bytes));
    bytes_ = bytes;
    fetch_ = nullptr;
  }
  return bytes_;
}

void SoundFile::narrow(int64_t offset, int64_t size) {
  if (!fetch_) bytes_ = bytes_.subspan(offset, size);
  start_ += offset;
  size_ = size;
}

FrameRange Sound::start(const SoundRequest& request, int channels, int rate, int64_t file_frames,
                        bool has_integers) {
  if (channels < 1 || rate < 1 || file_frames < 0) {
    fail_data("expected a sound with channels, a rate and a length, got {} at {} Hz for {} frames",
              channels, rate, file_frames);
  }
  channels_ = channels;
  rate_ = rate;
  file_frames_ = file_frames;
  is_integer_ = has_integers && request.takes_integers && request.takes_integers(channels, rate);
  const int64_t first = frames_in(request.offset, rate);
  if (first > file_frames) {
    fail_data("expected an offset within the sound's {} s, got {} s",
              static_cast<double>(file_frames) / rate, request.offset);
  }
  int64_t count = file_frames - first;
  if (request.duration) count = std::min(count, frames_in(*request.duration, rate));
  if (file_frames != kUnknownLength) check_size(count, channels);
  return {first, count};
}

void* Sound::room_for(int64_t frames) {
  check_size(frames_ + frames, channels_);
  space_.grow((frames_ + frames) * channels_, frames_ * channels_);
  return floats() + frames_ * channels_;
}

void Sound::downmix() {
  if (channels_ == 1) return;
  float* samples = floats();
  const float share = 1.F / static_cast<float>(channels_);
  for (int64_t frame = 0; frame < frames_; ++frame) {
    float sum = 0;
    for (int channel = 0; channel < channels_; ++channel) {
      sum += samples[frame * channels_ + channel];
    }
    samples[frame] = sum * share;
  }
  channels_ = 1;
}

void decode_sound(SoundFile& file, const SoundRequest& request, Sound& sound) {
  const Framing framing = check_framing(file);
  if (framing == Framing::mpeg) {
    return call_codec(
        [&] { load_module<SoundLibrary>().decode_mpeg(file.whole(), request, sound); });
  }
  if (framing == Framing::flac && !is_short_part_of_flac(file, request)) {
    return decode_flac(file.whole(), request, sound);
  }
  call_codec([&] { load_module<SoundLibrary>().decode(file, request, sound); });
  if (framing == Framing::unsized && sound.file_frames() == 0) {
    fail_data("expected a header that counts the samples, got a count of 0 in a file of {} bytes",
              file.size());
  }
}

}  // namespace feedline::audio
