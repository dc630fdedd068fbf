#include "codecs/audio/flac.h"

#include <algorithm>
#include <array>

#include "codecs/audio/flac_subframe.h"

namespace feedline::audio {
namespace {

constexpr size_t kInfoEnd = 42;
constexpr uint64_t kSyncCode = 0x7ffc;

struct StreamInfo {
  explicit StreamInfo(Bytes file) {
    if (file.size() < kInfoEnd) fail_truncated("FLAC", file);
    if ((file[4] & 0x7f) != 0) fail_data("expected FLAC's STREAMINFO first, got a damaged file");
    FlacBits bits(file, 18);
    rate = static_cast<int>(bits.take(20));
    channels = static_cast<int>(bits.take(3)) + 1;
    depth = static_cast<int>(bits.take(5)) + 1;
    frames = static_cast<int64_t>(bits.take(36));
    if (frames == 0) frames = Sound::kUnknownLength;
  }

  int rate, channels, depth;
  int64_t frames;
};

size_t skip_metadata(Bytes file) {
  ByteReader reader("FLAC", file);
  reader.take(4);
  for (bool is_last = false; !is_last; reader.take(reader.big(3))) is_last = reader.byte() >= 0x80;
  return reader.position();
}

// Table n gives the checksum of a byte that n zero bytes follow.
constexpr auto kChecksums = [] {
  std::array<std::array<uint16_t, 256>, 16> tables{};
  for (int byte = 0; byte < 256; ++byte) {
    auto crc = static_cast<uint16_t>(byte << 8);
    for (auto& table : tables) {
      for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ ((crc & 0x8000) != 0 ? 0x8005 : 0);
      table[byte] = crc;
    }
  }
  return tables;
}();

uint16_t crc16(Bytes bytes) {
  constexpr size_t kStep = kChecksums.size();
  uint16_t crc = 0;
  for (; bytes.size() >= kStep; bytes = bytes.subspan(kStep)) {
    uint16_t rest = 0;
    for (size_t i = 2; i < kStep; ++i) rest ^= kChecksums[kStep - 1 - i][bytes[i]];
    crc = rest ^ kChecksums[kStep - 1][bytes[0] ^ crc >> 8] ^
          kChecksums[kStep - 2][bytes[1] ^ (crc & 0xff)];
  }
  for (const uint8_t byte : bytes) crc = crc << 8 ^ kChecksums[0][byte ^ crc >> 8];
  return crc;
}

// How a frame's two channels stand for left and right. Lower codes count independent channels.
enum Stereo : int { kLeftSide = 8, kSideRight = 9, kMidSide = 10 };

struct FrameHeader {
  FrameHeader(FlacBits& bits, const StreamInfo& info) {
    constexpr int kDepths[] = {0, 8, 12, -1, 16, 20, 24, 32};
    if (bits.take(15) != kSyncCode) bits.fail_damaged();
    counts_samples = bits.take(1) != 0;
    const uint64_t size_code = bits.take(4), rate_code = bits.take(4);
    stereo = static_cast<int>(bits.take(4));
    const int depth = kDepths[bits.take(4) >> 1];
    if (size_code == 0 || stereo > kMidSide ||
        (stereo < kLeftSide ? stereo + 1 : 2) != info.channels ||
        (depth != 0 && depth != info.depth)) {
      bits.fail_damaged();
    }
    // Coded as UTF-8 is.
    const auto bytes = static_cast<int>(std::min(std::countl_one(bits.peek()), 7));
    bits.skip(bytes + 1);
    number = bits.take(7 - bytes);
    for (int i = 1; i < bytes; ++i) number = number << 6 | (bits.take(8) & 0x3f);
    if (size_code == 6 || size_code == 7) {
      size = static_cast<int64_t>(bits.take(size_code == 6 ? 8 : 16)) + 1;
    } else {
      size = size_code == 1 ? 192 : size_code < 6 ? 144 << size_code : 1 << size_code;
    }
    // The rate is the stream's, and the frame's checksum covers the header too.
    bits.skip((rate_code == 12 ? 8 : rate_code > 12 ? 16 : 0) + 8);
  }

  bool is_side(int channel) const {
    return stereo >= kLeftSide && channel == (stereo == kSideRight ? 0 : 1);
  }

  bool counts_samples;
  int stereo;
  uint64_t number;
  int64_t size;
};

void restore_stereo(const FrameHeader& header, int64_t* samples) {
  auto* left = reinterpret_cast<uint64_t*>(samples);
  uint64_t* right = left + header.size;
  for (int64_t i = 0, size = header.size; i < size; ++i) {
    if (header.stereo == kSideRight) {
      left[i] += right[i];
      continue;
    }
    if (header.stereo == kMidSide) left[i] += static_cast<int64_t>(right[i] + 1) >> 1;
    right[i] = left[i] - right[i];
  }
}

template <class Sample>
void interleave(const int64_t* samples, int64_t pitch, int64_t count, const StreamInfo& info,
                Sample* to) {
  const int shift = 32 - info.depth, channels = info.channels;
  const auto scaled = [=](int64_t sample) {
    const auto full = static_cast<Sample>(static_cast<int32_t>(sample) << shift);
    return std::is_integral_v<Sample> ? full : full * static_cast<Sample>(0x1p-31);
  };
  if (channels == 1) {
    std::transform(samples, samples + count, to, scaled);
    return;
  }
  for (int channel = 0; channel < channels; ++channel) {
    for (int64_t i = 0; i < count; ++i) {
      to[i * channels + channel] = scaled(samples[channel * pitch + i]);
    }
  }
}

class FrameReader {
 public:
  FrameReader(Bytes file, const StreamInfo& info)
      : file_(file), info_(info), bits_(file, skip_metadata(file)) {}

  /// Tags may follow the last frame.
  bool has_frame() const { return bits_.peek() >> 49 == kSyncCode; }
  bool is_at_end() const {
    const std::string_view rest = as_text(file_).substr(bits_.byte());
    return rest.empty() || rest.starts_with("TAG") || rest.starts_with("APETAGEX");
  }
  int64_t* samples() const { return reinterpret_cast<int64_t*>(space_.floats()); }

  /// Returns how many samples each channel got.
  int64_t read() {
    const size_t start = bits_.byte();
    const FrameHeader header(bits_, info_);
    space_.grow(2 * header.size * info_.channels, 0);
    for (int channel = 0; channel < info_.channels; ++channel) {
      decode_subframe(bits_, info_.depth + (header.is_side(channel) ? 1 : 0),
                      std::span(samples() + channel * header.size, header.size));
    }
    bits_.align();
    bits_.skip(16);
    if (bits_.byte() > file_.size()) fail_truncated("FLAC", file_);
    if (crc16(file_.subspan(start, bits_.byte() - start)) != 0) {
      fail_data("expected an intact FLAC frame at byte {}, got a damaged one", start);
    }
    if (header.number != next_number_.value_or(header.number)) {
      fail_data("expected FLAC frame {} at byte {}, got frame {} of a damaged file", *next_number_,
                start, header.number);
    }
    next_number_ = header.number + (header.counts_samples ? header.size : 1);
    if (header.stereo >= kLeftSide) restore_stereo(header, samples());
    return header.size;
  }

 private:
  Bytes file_;
  const StreamInfo& info_;
  FlacBits bits_;
  dsp::Workspace space_;
  std::optional<uint64_t> next_number_;
};

}  // namespace

bool is_short_part_of_flac(const SoundFile& file, const SoundRequest& request) {
  constexpr int64_t kLeastSparedFrames = 1 << 18;
  constexpr int kMostLibraryDepth = 24;
  if (request.offset == 0 && !request.duration) return false;
  const std::string head = file.text(0, kInfoEnd);
  const StreamInfo info({reinterpret_cast<const uint8_t*>(head.data()), head.size()});
  if (info.frames == Sound::kUnknownLength || info.depth % 8 != 0 ||
      info.depth > kMostLibraryDepth) {
    return false;
  }
  const auto frames = static_cast<double>(info.frames);
  const double wanted =
      request.duration ? *request.duration * info.rate : frames - request.offset * info.rate;
  return frames > 3 * wanted + kLeastSparedFrames;
}

void decode_flac(Bytes file, const SoundRequest& request, Sound& sound) {
  const StreamInfo info(file);
  FrameReader reader(file, info);
  const FrameRange range = sound.start(request, info.channels, info.rate, info.frames, true);
  const int64_t end = range.first + range.count;
  int64_t position = 0;
  while (position < end && !reader.is_at_end()) {
    const int64_t size = reader.read();
    const int64_t first = std::max<int64_t>(range.first - position, 0);
    if (const int64_t count = std::min(size, end - position) - first; count > 0) {
      void* room = sound.room_for(count);
      if (sound.is_integer()) {
        interleave(reader.samples() + first, size, count, info, static_cast<int32_t*>(room));
      } else {
        interleave(reader.samples() + first, size, count, info, static_cast<float*>(room));
      }
      sound.keep(count);
    }
    position += size;
  }
  if (position < (info.frames == Sound::kUnknownLength ? range.first : end)) {
    fail_data("expected {} samples of FLAC, got a file that is truncated after {}",
              info.frames == Sound::kUnknownLength ? range.first : info.frames, position);
  }
  if (position > info.frames || (position == info.frames && reader.has_frame())) {
    fail_data("expected {} samples of FLAC, got a damaged file with more", info.frames);
  }
}

}  // namespace feedline::audio
