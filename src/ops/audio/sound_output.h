#pragma once

#include "codecs/audio/sound.h"
#include "ops/audio/resampler.h"

namespace feedline {

/// The arguments and the work of an operator that decodes sound files.
class SoundOutput {
 public:
  SoundOutput(Operator* owner, bool downmixes);
  void check() const;

  /// Makes output 0, at `rate` or, if that is not positive, at the file's. Returns that rate.
  float decode(const SampleContext& sample, audio::SoundFile& file, audio::SoundRequest request,
               float rate) const;

 private:
  Arg<bool> downmixes_;
  Arg<DType> dtype_;
  Resampler resampler_;
};

}  // namespace feedline
