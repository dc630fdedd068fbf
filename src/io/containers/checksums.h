// Checksums, mostly by ISA-L, which chooses its instructions at run time.
#pragma once

#include <isa-l/crc.h>
#include <isa-l/crc64.h>

#include <cstdint>
#include <span>
#include <string_view>

namespace feedline {

uint32_t crc32c(std::string_view bytes);

/// Goes on from `crc`, which starts as 0.
inline uint32_t gzip_crc(uint32_t crc, std::string_view bytes) {
  return crc32_gzip_refl(crc, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

/// CRC-64/XZ of a span or a string. It goes on from `crc`, which starts as 0.
template <class Items>
uint64_t crc64(uint64_t crc, const Items& items) {
  return crc64_ecma_refl(crc, reinterpret_cast<const unsigned char*>(items.data()),
                         items.size() * sizeof(items[0]));
}

}  // namespace feedline
