#include <pthread.h>
#include <sndfile.h>

#include <algorithm>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "codecs/audio/sound_library.h"
#include "modules/sndfile/file_cursor.h"
#include "modules/sndfile/mpeg.h"

namespace feedline::audio {
namespace {

using Handle = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

Handle try_to_open(FileCursor& cursor, SF_INFO& info) {
  SF_VIRTUAL_IO callbacks{[](void* cursor) { return FileCursor::of(cursor).file.size(); },
                          FileCursor::seek, FileCursor::read, nullptr,
                          [](void* cursor) { return FileCursor::of(cursor).position; }};
  cursor.position = 0;
  info = {};
  Handle handle(sf_open_virtual(&callbacks, SFM_READ, &info, &cursor), sf_close);
  cursor.throw_failure();
  return handle;
}

std::shared_mutex open_mutex;
// The threads that hold it are not in a forked child.
[[maybe_unused]] const int kForkHandler =
    pthread_atfork(nullptr, nullptr, [] { std::construct_at(&open_mutex); });

Handle open_sound(FileCursor& cursor, SF_INFO& info) {
  if (const std::shared_lock lock(open_mutex); Handle handle = try_to_open(cursor, info))
    return handle;
  // The reason is kept in a global, so it is found out with no other file being opened.
  const std::unique_lock lock(open_mutex);
  if (Handle handle = try_to_open(cursor, info)) return handle;
  fail_data("expected audio that libsndfile reads, got a damaged or unsupported file: {}",
            sf_strerror(nullptr));
}

bool holds_integers(const SF_INFO& info) {
  const int type = info.format & SF_FORMAT_SUBMASK;
  return type != SF_FORMAT_FLOAT && type != SF_FORMAT_DOUBLE &&
         (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_OGG;
}

// Where to seek to, so that reading on gives what reading from the start would at `frame`.
int64_t safe_start(const SF_INFO& info, int64_t frame) {
  // libsndfile misplaces a seek into the last page, which holds at most 255 packets of 4096 frames.
  constexpr int64_t kMostPageFrames = 1 << 20;
  if (info.seekable == SF_FALSE) return 0;
  if ((info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_OGG) return frame;
  const bool is_vorbis = (info.format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS;
  // Opus predicts from what came before, and takes a while to settle.
  return std::max<int64_t>(
      is_vorbis ? std::min(frame, info.frames - kMostPageFrames) : frame - info.samplerate, 0);
}

// Returns how many frames there were. They lie in the sound's spare room.
int64_t read_step(const Handle& handle, const FileCursor& cursor, int64_t wanted, Sound& sound) {
  constexpr int64_t kStepSamples = 1 << 17;
  const int64_t frames = std::min(wanted, kStepSamples / sound.channels());
  void* room = sound.room_for(frames);
  const int64_t got = sound.is_integer()
                          ? sf_readf_int(handle.get(), static_cast<int*>(room), frames)
                          : sf_readf_float(handle.get(), static_cast<float*>(room), frames);
  cursor.throw_failure();
  if (sf_error(handle.get()) != SF_ERR_NO_ERROR) {
    fail_data("expected intact audio, got a damaged file: {}", sf_strerror(handle.get()));
  }
  if (got <= 0) {
    fail_data("expected {} samples, got a file that is truncated or damaged before their end",
              sound.file_frames());
  }
  return got;
}

}  // namespace

class Sndfile final : public SoundLibrary {
 public:
  void decode(const SoundFile& file, const SoundRequest& request, Sound& sound) const override {
    FileCursor cursor{file};
    SF_INFO info;
    const Handle handle = open_sound(cursor, info);
    const FrameRange range =
        sound.start(request, info.channels, info.samplerate, info.frames, holds_integers(info));
    if (range.count == 0) return;
    int64_t at = safe_start(info, range.first);
    if (at > 0 && sf_seek(handle.get(), at, SEEK_SET) != at) {
      cursor.throw_failure();
      fail_data("expected a sample at {} s, got a file that is truncated or damaged",
                request.offset);
    }
    while (at < range.first) at += read_step(handle, cursor, range.first - at, sound);
    while (sound.frames() < range.count) {
      sound.keep(read_step(handle, cursor, range.count - sound.frames(), sound));
    }
  }

  void decode_mpeg(Bytes file, const SoundRequest& request, Sound& sound) const override {
    decode_with_mpg123(file, request, sound);
  }
};

}  // namespace feedline::audio

FEEDLINE_MODULE(feedline::audio::SoundLibrary, feedline::audio::Sndfile);
