// Checks that a sound file is all there. Given a part of one, the libraries quietly decode that.
#pragma once

#include "codecs/audio/sound.h"

namespace feedline::audio {

enum class Framing : int8_t {
  flac,
  mpeg,
  other,
  unsized,  ///< Its header says that it is empty, yet more follows.
};

/// Throws for an unknown format, or a truncated or damaged file. Narrows the file to leave out
/// tags.
Framing check_framing(SoundFile& file);

/// Of the ID3v2 tag that starts there, or 0.
size_t id3_size(Bytes bytes);
/// Returns the part from the first frame to the last; empty if there are none.
Bytes check_mpeg_frames(Bytes file);
void check_ogg_pages(Bytes file);

}  // namespace feedline::audio
