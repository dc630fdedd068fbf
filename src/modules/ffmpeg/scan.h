#pragma once

#include "modules/ffmpeg/demuxer.h"

namespace feedline::ffmpeg {

/// Reads all packets, from the first. The frames and their order follow from the packets' times
/// where those can be trusted; otherwise the video is decoded to find them.
video::VideoIndex scan_video(Demuxer& demuxer);

}  // namespace feedline::ffmpeg
