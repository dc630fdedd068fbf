#include <isa-l/crc.h>

#include <map>
#include <numeric>

#include "codecs/audio/framing.h"

namespace feedline::audio {
namespace {

constexpr size_t kPageHeaderBytes = 27, kChecksumOffset = 22;
constexpr uint8_t kFirstPage = 2, kLastPage = 4;

// With the checksum's own field as zeros. ISA-L inverts the value on the way in and out.
uint32_t checksum_of(Bytes page) {
  constexpr uint8_t kZeros[4] = {};
  uint32_t crc = ~0U;
  for (const Bytes part :
       {page.first(kChecksumOffset), Bytes(kZeros), page.subspan(kChecksumOffset + 4)}) {
    crc = crc32_ieee(crc, part.data(), part.size());
  }
  return ~crc;
}

}  // namespace

void check_ogg_pages(Bytes file) {
  ByteReader reader("Ogg", file);
  std::map<uint32_t, uint32_t> next_pages;  // Of the streams that have not ended.
  do {
    const size_t start = reader.position();
    const Bytes header = reader.take(kPageHeaderBytes);
    const Bytes sizes = reader.take(header.back());
    reader.take(std::reduce(sizes.begin(), sizes.end(), size_t{0}));
    if (checksum_of(file.subspan(start, reader.position() - start)) !=
        little_endian(header.subspan(kChecksumOffset, 4))) {
      fail_data("expected an intact Ogg page at byte {}, got a damaged one", start);
    }
    const uint32_t stream = little_endian(header.subspan(14, 4));
    const uint32_t number = little_endian(header.subspan(18, 4));
    if ((header[5] & kFirstPage) == 0 && number != next_pages[stream]) {
      fail_data("expected Ogg page {} at byte {}, got page {} of a damaged file",
                next_pages[stream], start, number);
    }
    next_pages[stream] = number + 1;
    if ((header[5] & kLastPage) != 0) next_pages.erase(stream);
  } while (!next_pages.empty());
  if (as_text(reader.rest()).starts_with("OggS")) {
    fail_data("expected one Ogg stream, got another at byte {}; split the file", reader.position());
  }
}

}  // namespace feedline::audio
