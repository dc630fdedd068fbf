#pragma once

#include "codecs/video/picture.h"
#include "modules/ffmpeg/av.h"

namespace feedline::ffmpeg {

/// Describes FFmpeg's frames as pictures. The rare ones that have another size than their video, or
/// such samples as a palette's, are first converted.
class PictureMaker {
 public:
  /// Whether `make` takes the frame. One on the GPU cannot be converted.
  static bool takes(const AVFrame& frame, int width, int height);
  /// The picture lasts as long as the frame, and until the next call.
  video::Picture make(const AVFrame& frame, int width, int height, StreamHandle gpu_stream);

 private:
  const AVFrame& converted(const AVFrame& frame, int width, int height);

  Owned<SwsContext> scaler_;
  Owned<AVFrame> converted_;
};

}  // namespace feedline::ffmpeg
