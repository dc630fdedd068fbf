#include "codecs/audio/framing.h"

#include <algorithm>
#include <cstdlib>

namespace feedline::audio {
namespace {

uint64_t number_in(std::string_view bytes, bool is_big_endian) {
  uint64_t number = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    number = number << 8 | static_cast<uint8_t>(bytes[is_big_endian ? i : bytes.size() - 1 - i]);
  }
  return number;
}

// What programs write when they cannot go back to the header, as on a pipe.
bool is_placeholder(uint64_t size) {
  return size == 0xffffffff || size >= INT64_MAX || size == 0x7f000008 ||
         (size >= 0x7fffef00 && size <= 0x80000000);
}

void check_room(const SoundFile& file, std::string_view format, int64_t start, uint64_t size) {
  const int64_t room = std::max<int64_t>(file.size() - start, 0);
  if (size > static_cast<uint64_t>(room)) {
    fail_data("expected {} bytes of {} samples, got a file that is truncated after {}", size,
              format, room);
  }
}

struct ChunkedFormat {
  std::string_view magic, name, samples_id;
  int first_chunk, id_bytes, size_bytes, alignment;
  bool is_big_endian;
  bool counts_header = false;
};

constexpr ChunkedFormat kChunkedFormats[] = {
    {"RIFF", "WAV", "data", 12, 4, 4, 2, false},
    {"RIFX", "WAV", "data", 12, 4, 4, 2, true},
    {"RF64", "RF64", "data", 12, 4, 4, 2, false},
    {"riff", "Wave64", "data", 40, 16, 8, 8, false, true},
    {"FORM", "AIFF", "SSND", 12, 4, 4, 2, true},
    {"caff", "CAF", "data", 8, 4, 8, 1, true},
};

bool is_chunk_id(std::string_view id) {
  return std::ranges::all_of(id, [](char c) { return c >= ' ' && c <= '~'; });
}

Framing check_mpeg(SoundFile& file) {
  const Bytes whole = file.whole(), frames = check_mpeg_frames(whole);
  if (frames.empty()) {
    fail_data(
        "expected WAV, FLAC, Ogg, MP3, AIFF, AU, CAF or SPHERE audio, got {} bytes of none "
        "of these",
        whole.size());
  }
  file.narrow(frames.data() - whole.data(), std::ssize(frames));
  return Framing::mpeg;
}

Framing check_chunks(SoundFile& file, const ChunkedFormat& format) {
  constexpr uint64_t kMpegFormatTag = 0x55;
  const int header_bytes = format.id_bytes + format.size_bytes;
  const auto number_at = [&](int64_t offset, int bytes) {
    return number_in(file.text(offset, bytes), format.is_big_endian);
  };
  uint64_t long_size = 0xffffffff;
  bool holds_mpeg = false;
  for (int64_t at = format.first_chunk; at + header_bytes <= file.size();) {
    const std::string id = file.text(at, 4);
    uint64_t size = number_at(at + format.id_bytes, format.size_bytes);
    if (format.counts_header) size -= std::min<uint64_t>(size, header_bytes);
    at += header_bytes;
    if (id == format.samples_id) {
      if (size == 0xffffffff) size = long_size;
      if (is_placeholder(size)) size = std::min<uint64_t>(size, file.size() - at);
      check_room(file, format.name, at, size);
      if (holds_mpeg) {
        file.narrow(at, static_cast<int64_t>(size));
        return check_mpeg(file);
      }
      const bool is_unsized = size == 0 && at < file.size() && !is_chunk_id(file.text(at, 4));
      return is_unsized ? Framing::unsized : Framing::other;
    }
    if (size > static_cast<uint64_t>(file.size() - at) || (size == 0 && !is_chunk_id(id))) break;
    if (id == "ds64") long_size = number_at(at + 8, 8);
    if (id == "fmt ") holds_mpeg = number_at(at, 2) == kMpegFormatTag;
    const int64_t end = at + static_cast<int64_t>(size);
    at = (end + format.alignment - 1) / format.alignment * format.alignment;
  }
  fail_data(
      "expected a {} file with a \"{}\" chunk, got one that is truncated or damaged before it",
      format.name, format.samples_id);
}

void check_sphere(const SoundFile& file) {
  const std::string header = file.text(0, 1024);
  const auto field = [&](std::string_view name) -> uint64_t {
    const size_t at = header.find(name);
    return at == std::string::npos ? 0 : std::strtoull(&header[at + name.size()], nullptr, 10);
  };
  if (header.find("shorten") != std::string::npos) {
    fail_data(
        "expected SPHERE audio that is not compressed, got Shorten; convert it with sph2pipe");
  }
  check_room(file, "SPHERE", static_cast<uint32_t>(field("NIST_1A")),
             field("sample_count -i") * field("channel_count -i") * field("sample_n_bytes -i"));
}

}  // namespace

size_t id3_size(Bytes bytes) {
  constexpr size_t kHeaderBytes = 10;
  if (bytes.size() < kHeaderBytes || !as_text(bytes).starts_with("ID3")) return 0;
  size_t size = 0;
  for (const uint8_t byte : bytes.subspan(6, 4)) size = size << 7 | (byte & 0x7f);
  const bool has_footer = (bytes[5] & 0x10) != 0;
  return size + kHeaderBytes * (has_footer ? 2 : 1);
}

Framing check_framing(SoundFile& file) {
  std::string head;
  while (true) {
    head = file.text(0, 12);
    const auto tag = static_cast<int64_t>(id3_size({reinterpret_cast<uint8_t*>(head.data()), 12}));
    if (tag == 0) break;
    if (tag > file.size()) fail_data("expected audio, got a file that is truncated in its tags");
    file.narrow(tag, file.size() - tag);
  }
  for (const ChunkedFormat& format : kChunkedFormats) {
    if (head.starts_with(format.magic)) return check_chunks(file, format);
  }
  if (head.starts_with("fLaC")) return Framing::flac;
  if (head.starts_with("OggS")) {
    check_ogg_pages(file.whole());
  } else if (head.starts_with("NIST_1A")) {
    check_sphere(file);
  } else if (head.starts_with(".snd") || head.starts_with("dns.")) {
    const uint64_t start = number_in(head.substr(4, 4), head[0] == '.');
    const uint64_t size = number_in(head.substr(8, 4), head[0] == '.');
    if (!is_placeholder(size)) check_room(file, "AU", static_cast<int64_t>(start), size);
  } else {
    return check_mpeg(file);
  }
  return Framing::other;
}

}  // namespace feedline::audio
