#pragma once

#include "codecs/audio/sound.h"

namespace feedline::audio {

/// With mpg123, which libsndfile also uses. Through libsndfile it would print its warnings, and
/// stop at a length that may be only a guess from the first frame.
void decode_with_mpg123(Bytes file, const SoundRequest& request, Sound& sound);

}  // namespace feedline::audio
