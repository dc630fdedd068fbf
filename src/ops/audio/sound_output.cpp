#include "ops/audio/sound_output.h"

#include <algorithm>

#include "core/convert.h"

namespace feedline {
namespace {

template <class Sample>
void write_integers(const audio::Sound& sound, const Tensor& output) {
  const int64_t count = output.shape.volume();
  if (sound.is_integer()) {
    std::transform(
        sound.integers(), sound.integers() + count, output.as<Sample>(),
        [](int32_t value) { return static_cast<Sample>(value >> (32 - 8 * sizeof(Sample))); });
  } else {
    std::transform(sound.floats(), sound.floats() + count, output.as<Sample>(), [](double value) {
      return convert<Sample>(value * std::numeric_limits<Sample>::max());
    });
  }
}

}  // namespace

SoundOutput::SoundOutput(Operator* owner, bool downmixes)
    : downmixes_(
          owner, "downmix", downmixes,
          "Whether to give the channels' mean, with no axis for them. Otherwise the axes are "
          "time and channels."),
      dtype_(owner, "dtype", DType::float32,
             "float32 for values from -1 to 1, or int16 or int32 for their whole range."),
      resampler_(owner) {}

void SoundOutput::check() const {
  resampler_.check();
  if (*dtype_ != DType::float32 && *dtype_ != DType::int16 && *dtype_ != DType::int32) {
    fail_argument("expected a `dtype` of float32, int16 or int32, got {}", to_string(*dtype_));
  }
}

float SoundOutput::decode(const SampleContext& sample, audio::SoundFile& file,
                          audio::SoundRequest request, float rate) const {
  const auto resamples = [rate](int own) { return rate > 0 && rate != static_cast<float>(own); };
  request.takes_integers = [&](int channels, int own_rate) {
    return *dtype_ != DType::float32 && !resamples(own_rate) && (channels == 1 || !*downmixes_);
  };
  audio::Sound sound;
  audio::decode_sound(file, request, sound);
  if (*downmixes_) sound.downmix();
  Shape shape{sound.frames()};
  if (!*downmixes_) shape.push_back(sound.channels());

  if (resamples(sound.rate())) {
    const Tensor decoded{{DType::float32, shape}, reinterpret_cast<std::byte*>(sound.floats())};
    const double step = sound.rate() / static_cast<double>(rate);
    shape[0] = Resampler::output_length(sound.frames(), sound.rate(), rate);
    const Resampler::Filter filter = resampler_.filter(step);
    run_job(Resampler::job(decoded, sample.allocate_output({*dtype_, shape}), step, *filter));
    return rate;
  }
  const Tensor& output = sample.allocate_output({*dtype_, shape});
  if (*dtype_ == DType::int16) {
    write_integers<int16_t>(sound, output);
  } else if (*dtype_ == DType::int32) {
    write_integers<int32_t>(sound, output);
  } else {
    std::copy_n(sound.floats(), shape.volume(), output.as<float>());
  }
  return static_cast<float>(sound.rate());
}

}  // namespace feedline
