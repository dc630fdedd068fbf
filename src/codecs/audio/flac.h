// FLAC (RFC 9639). Most speech comes in it, and decoding is most of the work of making features.
#pragma once

#include "codecs/audio/sound.h"

namespace feedline::audio {

/// Whether seeking, which only libsndfile does, would spare most of the work.
bool is_short_part_of_flac(const SoundFile& file, const SoundRequest& request);

/// Checks each frame's checksum and number.
void decode_flac(Bytes file, const SoundRequest& request, Sound& sound);

}  // namespace feedline::audio
