#include <algorithm>

#include "codecs/audio/framing.h"

namespace feedline::audio {
namespace {

// In kbit/s: MPEG-1's layers 1 to 3, and then MPEG-2's layer 1 and its others.
constexpr int16_t kBitRates[5][15] = {
    {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
    {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
    {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
    {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};
constexpr int kSampleRates[] = {44100, 48000, 32000};
constexpr size_t kHeaderBytes = 4;

// Of the frame whose header is there, or 0.
size_t frame_size(Bytes file, size_t at) {
  if (at + kHeaderBytes > file.size() || file[at] != 0xff || file[at + 1] < 0xe0) return 0;
  const int version = file[at + 1] >> 3 & 3, layer = 4 - (file[at + 1] >> 1 & 3);
  const int bit_index = file[at + 2] >> 4, rate_index = file[at + 2] >> 2 & 3;
  if (version == 1 || layer == 4 || bit_index == 0 || bit_index == 15 || rate_index == 3) return 0;
  const bool is_first_version = version == 3;
  const int bits = 1000 * kBitRates[is_first_version ? layer - 1 : layer == 1 ? 3 : 4][bit_index];
  const int rate = kSampleRates[rate_index] >> (is_first_version ? 0 : version == 2 ? 1 : 2);
  const int padding = file[at + 2] >> 1 & 1;
  if (layer == 1) return (12 * bits / rate + padding) * 4;
  return (layer == 3 && !is_first_version ? 72 : 144) * bits / rate + padding;
}

// Other bytes often look like a header, but not like four alike in a row.
bool starts_frames(Bytes file, size_t first) {
  size_t at = first;
  for (int frame = 0; frame < 4; ++frame) {
    const size_t size = frame_size(file, at);
    if (size == 0 || file[at + 1] != file[first + 1]) return false;
    at += size;
    if (at == file.size()) return frame > 0;
  }
  return true;
}

size_t find_frames(Bytes file, size_t at, size_t end) {
  while (at < end && !starts_frames(file, at)) ++at;
  return at;
}

// What an encoder says of the whole file in its first frame; zeros where it says nothing.
struct Summary {
  explicit Summary(Bytes frame) {
    constexpr size_t kSearchedBytes = 42;
    const std::string_view start = as_text(frame).substr(0, kSearchedBytes);
    const size_t at = std::min(start.find("Xing"), start.find("Info"));
    if (at == std::string_view::npos || at + 16 > frame.size() || (frame[at + 7] & 1) == 0) return;
    frames = big_endian(frame.subspan(at + 8, 4));
    if ((frame[at + 7] & 2) != 0) bytes = big_endian(frame.subspan(at + 12, 4));
  }

  size_t frames = 0, bytes = 0;
};

// Of the tag that starts there, or 0.
size_t tag_size(Bytes rest) { return as_text(rest).starts_with("TAG") ? 128 : id3_size(rest); }

bool is_trailer(Bytes rest) {
  constexpr size_t kMostStrayBytes = 16;
  const std::string_view text = as_text(rest);
  return rest.size() <= kMostStrayBytes || text.starts_with("LYRICSBEGIN") ||
         text.starts_with("TAG") || text.find("APETAGEX") != std::string_view::npos ||
         text.substr(0, text.find("TAG")).find_first_not_of(text[0]) == std::string_view::npos;
}

}  // namespace

Bytes check_mpeg_frames(Bytes file) {
  // Zeros pad a tag. A recording of a stream may then start in the middle of a frame.
  constexpr size_t kLongestFrame = 2881;
  const size_t start = std::min(as_text(file).find_first_not_of('\0'), file.size());
  const size_t limit = std::min(start + kLongestFrame, file.size());
  const size_t first = frame_size(file, start) > 0 ? start : find_frames(file, start, limit);
  if (first == limit) return {};
  size_t at = first, end = first, frames = 0;
  while (at < file.size()) {
    if (const size_t size = frame_size(file, at); size > 0) {
      if (size > file.size() - at) fail_truncated("MP3", file);
      end = at += size;
      ++frames;
    } else if (const size_t tag = tag_size(file.subspan(at)); tag > 0) {
      at += tag;
    } else {
      break;
    }
  }
  const Summary stated(file.subspan(first, frame_size(file, first)));
  // Encoders disagree on whether the summary counts itself.
  const bool is_short = frames + (stated.bytes > end - first ? 0 : 1) <= stated.frames;
  const bool is_complete = stated.frames > 0 && !is_short;
  if (at < file.size() && (find_frames(file, at, file.size()) < file.size() ||
                           !(is_complete || is_trailer(file.subspan(at))))) {
    fail_data("expected an MP3 frame at byte {}, got a damaged file", at);
  }
  if (is_short) {
    fail_data("expected {} MP3 frames, got a file that is truncated after {}", stated.frames,
              frames - 1);
  }
  return file.subspan(first, end - first);
}

}  // namespace feedline::audio
