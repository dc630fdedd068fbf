#include "modules/sndfile/mpeg.h"

#include <mpg123.h>

#include <algorithm>
#include <cstdio>

#include "modules/sndfile/file_cursor.h"

namespace feedline::audio {
namespace {

using Decoder = std::unique_ptr<mpg123_handle, decltype(&mpg123_delete)>;

void check(int status, const Decoder& decoder) {
  if (status >= 0) return;
  fail_data("expected intact MP3 frames, got a damaged file: {}",
            status == MPG123_ERR ? mpg123_strerror(decoder.get()) : mpg123_plain_strerror(status));
}

Decoder open_decoder(FileCursor& cursor) {
  [[maybe_unused]] static const int initialized = mpg123_init();
  Decoder decoder(mpg123_new(nullptr, nullptr), mpg123_delete);
  if (!decoder) throw std::bad_alloc();
  check(mpg123_param(decoder.get(), MPG123_FLAGS,
                     MPG123_QUIET | MPG123_GAPLESS | MPG123_FORCE_FLOAT | MPG123_SKIP_ID3V2, 0),
        decoder);
  // After a seek: at the lowest bit rates, a frame's data can start many frames earlier.
  constexpr long kWarmingFrames = 32;
  check(mpg123_param(decoder.get(), MPG123_PREFRAMES, kWarmingFrames, 0), decoder);
  const auto read = [](void* cursor, void* to, size_t count) -> ssize_t {
    return FileCursor::read(to, static_cast<int64_t>(count), cursor);
  };
  const auto seek = [](void* cursor, off_t offset, int whence) -> off_t {
    return FileCursor::seek(offset, whence, cursor);
  };
  check(mpg123_replace_reader_handle(decoder.get(), read, seek, nullptr), decoder);
  check(mpg123_open_handle(decoder.get(), &cursor), decoder);
  return decoder;
}

}  // namespace

void decode_with_mpg123(Bytes bytes, const SoundRequest& request, Sound& sound) {
  constexpr int64_t kStepFrames = 1 << 14;
  const SoundFile file(bytes);
  FileCursor cursor{file};
  const Decoder decoder = open_decoder(cursor);
  check(mpg123_scan(decoder.get()), decoder);
  long rate = 0;
  int channels = 0, encoding = 0;
  check(mpg123_getformat(decoder.get(), &rate, &channels, &encoding), decoder);
  if (encoding != MPG123_ENC_FLOAT_32) fail_data("expected floats from libmpg123, got others");
  const FrameRange range =
      sound.start(request, channels, static_cast<int>(rate), mpg123_length(decoder.get()), false);
  if (range.first > 0 && mpg123_seek(decoder.get(), range.first, SEEK_SET) != range.first) {
    check(MPG123_ERR, decoder);
  }
  const size_t frame_bytes = channels * sizeof(float);
  while (sound.frames() < range.count) {
    const int64_t frames = std::min(kStepFrames, range.count - sound.frames());
    size_t got = 0;
    const int status =
        mpg123_read(decoder.get(), sound.room_for(frames), frames * frame_bytes, &got);
    sound.keep(static_cast<int64_t>(got / frame_bytes));
    if (status == MPG123_NEW_FORMAT) {
      fail_data("expected MP3 frames of one rate and channel count, got a change after {} samples",
                sound.frames());
    }
    if (status == MPG123_DONE || (status == MPG123_OK && got == 0)) break;
    check(status, decoder);
  }
  if (sound.frames() < range.count) {
    fail_data("expected {} samples of MP3, got a file that is truncated or damaged after {}",
              range.count, sound.frames());
  }
}

}  // namespace feedline::audio
