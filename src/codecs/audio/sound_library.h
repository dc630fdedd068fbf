#pragma once

#include "codecs/audio/sound.h"
#include "core/module.h"

namespace feedline::audio {

/// Both take files that `check_framing` has passed.
struct SoundLibrary {
  static constexpr Module kModule{"sndfile", "decoding audio", "libsndfile", "libsndfile1-dev"};

  virtual ~SoundLibrary() = default;
  virtual void decode(const SoundFile& file, const SoundRequest& request, Sound& sound) const = 0;
  virtual void decode_mpeg(Bytes file, const SoundRequest& request, Sound& sound) const = 0;
};

}  // namespace feedline::audio
