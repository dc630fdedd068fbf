#include "ops/audio/sound_output.h"
#include "ops/shared/byte_input.h"

namespace feedline {
namespace {

class AudioDecoder final : public Operator {
 public:
  void configure(const NodeSetup&) override { output_.check(); }
  int output_count() const override { return 2; }

  void run(const SampleContext& sample) const override {
    const size_t size = bytes_of(sample.input()).size();
    audio::SoundFile file(Bytes(sample.input().as<const uint8_t>(), size));
    const float rate = output_.decode(sample, file, {}, rate_(sample));
    *sample.allocate_output({DType::float32}, 1).as<float>() = rate;
  }

 private:
  SampleArg<float> rate_{this, "sample_rate", 0, "The rate to resample to, in Hz; 0 for none."};
  SoundOutput output_{this, false};
};

FEEDLINE_OPERATOR(AudioDecoder,
                  Schema("decoders.audio",
                         "Decodes sound files, and returns their samples and their rates in Hz.\n\n"
                         "It reads WAV, FLAC, Ogg Vorbis, Opus, MP3, AIFF, AU, CAF and SPHERE. A "
                         "truncated file is an error.")
                      .cpu()
                      .computed());

}  // namespace
}  // namespace feedline
