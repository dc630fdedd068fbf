#include "repairs.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "graph/wire.h"
#include "io/containers/bytes.h"
#include "io/containers/checksums.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

template <class T>
void store(std::string& file, size_t offset, T value) {
  std::memcpy(&file[offset], &value, sizeof value);
}

// With the high bit first, from zero.
template <class T>
T bitwise_crc(std::string_view bytes, T polynomial) {
  constexpr int kBits = 8 * sizeof(T);
  T crc = 0;
  for (const uint8_t byte : bytes) {
    crc ^= T{byte} << (kBits - 8);
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> (kBits - 1)) * polynomial;
  }
  return crc;
}

size_t byte_sum(std::string_view bytes) {
  const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
  return std::accumulate(first, first + bytes.size(), size_t{0});
}

uint32_t tfrecord_crc(std::string_view bytes) { return std::rotr(crc32c(bytes), 15) + 0xa282ead8U; }

}  // namespace

void repair_png(std::string& file) {
  for (size_t at = 8; at + 12 <= file.size();) {
    const size_t size = __builtin_bswap32(load<uint32_t>(file, at));
    if (size > file.size() - at - 12) return;
    store(file, at + 8 + size, __builtin_bswap32(gzip_crc(0, file.substr(at + 4, 4 + size))));
    at += 12 + size;
  }
}

// Only decoding tells where a frame ends, so this takes it to reach to the next like start.
void repair_flac(std::string& file) {
  size_t at = std::min(file.find("\xFF\xF8", 42), file.find("\xFF\xF9", 42));
  while (at < file.size() && file.size() - at > 4) {
    const size_t end = std::min(file.find(file.substr(at, 2), at + 4), file.size());
    const auto crc = bitwise_crc<uint16_t>(file.substr(at, end - at - 2), 0x8005);
    store(file, end - 2, __builtin_bswap16(crc));
    at = end;
  }
}

void repair_ogg(std::string& file) {
  for (size_t at = 0; at + 27 <= file.size();) {
    const auto segments = static_cast<uint8_t>(file[at + 26]);
    const size_t size = 27 + segments + byte_sum(file.substr(at + 27, segments));
    store(file, at + 22, uint32_t{0});
    store(file, at + 22, bitwise_crc<uint32_t>(file.substr(at, size), 0x04c11db7));
    at += size;
  }
}

void repair_tar(std::string& file) {
  for (size_t at = 0; at + 512 <= file.size(); at += 512) {
    if (file.compare(at + 257, 5, "ustar") != 0) continue;
    file.replace(at + 148, 8, 8, ' ');
    file.replace(at + 148, 6, fmt::format("{:06o}", byte_sum(file.substr(at, 512))));
  }
}

void repair_tfrecords(std::string& file) {
  for (size_t at = 0; at + 12 <= file.size();) {
    const auto size = load<uint64_t>(file, at);
    if (size >> 48 != 0) return;
    store(file, at + 8, tfrecord_crc(file.substr(at, 8)));
    if (at + 16 + size > file.size()) return;
    store(file, at + 12 + size, tfrecord_crc(file.substr(at + 12, size)));
    at += 16 + size;
  }
}

void repair_envelope(std::string& file) {
  if (file.size() >= 8) store(file, file.size() - 8, hash_bytes(file.substr(0, file.size() - 8)));
}

void repair_saved_coco(std::string& file) {
  if (file.size() >= 8) store(file, file.size() - 8, crc64(0, file.substr(0, file.size() - 8)));
}

std::string tfrecord_of(std::string_view payload) {
  std::string record;
  append_bytes(record, uint64_t{payload.size()});
  record.append(4, '\0').append(payload).append(4, '\0');
  repair_tfrecords(record);
  return record;
}

std::string mostly_repaired(std::string_view input, void (*repair)(std::string&)) {
  std::string file(input);
  if (byte_sum(input) % 16 != 0) repair(file);
  return file;
}

}  // namespace feedline::fuzz
