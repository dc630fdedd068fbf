// Our FLAC decoder, and the checks of WAV, AIFF, CAF, AU, SPHERE, Ogg and MPEG files.
#include <cstring>

#include "codecs/audio/flac.h"
#include "codecs/audio/framing.h"
#include "repairs.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

// A stretch of a sound must be that part of the whole.
FUZZ_TARGET(flac) {
  const std::vector<uint8_t> file = exact_copy(mostly_repaired(input, repair_flac));
  Choices choices(input);
  const bool takes_integers = choices.one_in(2);
  audio::SoundRequest request{.takes_integers = [=](int, int) { return takes_integers; }};
  audio::Sound whole, part;
  if (!accepts([&] { audio::decode_flac(file, request, whole); }) || whole.frames() == 0) return;
  const int64_t first = choices.below(whole.frames());
  const int64_t count = 1 + choices.below(whole.frames() - first);
  request.offset = static_cast<double>(first) / whole.rate();
  request.duration = static_cast<double>(count) / whole.rate();
  audio::is_short_part_of_flac(audio::SoundFile(file), request);
  audio::decode_flac(file, request, part);
  FUZZ_CHECK(part.frames() == count);
  FUZZ_CHECK(std::memcmp(part.integers(), whole.integers() + first * whole.channels(),
                         count * whole.channels() * sizeof(int32_t)) == 0);
}

// A file that is fetched in pieces must be judged as one in memory is.
FUZZ_TARGET(sound_framing) {
  const std::vector<uint8_t> bytes =
      exact_copy(input.starts_with("OggS") ? mostly_repaired(input, repair_ogg) : input);
  audio::SoundFile held(bytes);
  audio::SoundFile fetched(std::ssize(bytes), [&](int64_t offset, std::span<std::byte> to) {
    std::memcpy(to.data(), bytes.data() + offset, to.size());
  });
  const auto judge = [](audio::SoundFile& file) {
    std::optional<audio::Framing> framing;
    accepts([&] { framing = audio::check_framing(file); });
    return framing;
  };
  FUZZ_CHECK(judge(held) == judge(fetched));
  FUZZ_CHECK(as_text(held.whole()) == as_text(fetched.whole()));
}

}  // namespace
}  // namespace feedline::fuzz
