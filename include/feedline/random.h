// Random numbers with no state: a draw depends only on a key and a position.
#pragma once

#include <cstdint>

#include "feedline/host_device.h"

namespace feedline {

/// Combines two numbers into a well-mixed key.
FEEDLINE_HD constexpr uint64_t mix_key(uint64_t key, uint64_t value) {
  uint64_t x = (key ^ (key >> 32)) * 0xd6e8feb86659fd93ULL + (value + 1) * 0x9e3779b97f4a7c15ULL;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

struct RandomBlock {
  uint32_t words[4];
};

/// Philox4x32-10 (Salmon et al., 2011) of the 128-bit counter `high:low`.
FEEDLINE_HD constexpr RandomBlock philox(uint64_t key, uint64_t high, uint64_t low) {
  auto k0 = static_cast<uint32_t>(key), k1 = static_cast<uint32_t>(key >> 32);
  auto c0 = static_cast<uint32_t>(low), c1 = static_cast<uint32_t>(low >> 32);
  auto c2 = static_cast<uint32_t>(high), c3 = static_cast<uint32_t>(high >> 32);
  for (int round = 0; round < 10; ++round) {
    const uint64_t p0 = uint64_t{0xd2511f53} * c0, p1 = uint64_t{0xcd9e8d57} * c2;
    c0 = static_cast<uint32_t>(p1 >> 32) ^ c1 ^ k0;
    c2 = static_cast<uint32_t>(p0 >> 32) ^ c3 ^ k1;
    c1 = static_cast<uint32_t>(p1);
    c3 = static_cast<uint32_t>(p0);
    k0 += 0x9e3779b9;
    k1 += 0xbb67ae85;
  }
  return {{c0, c1, c2, c3}};
}

/// The draws of one operator for one sample. Copies give the same draws, on any device.
class RandomStream {
 public:
  RandomStream() = default;
  FEEDLINE_HD RandomStream(uint64_t key, uint64_t position) : key_(key), position_(position) {}

  /// Draw number `index`, so that elements can be filled in parallel.
  FEEDLINE_HD uint64_t bits_at(uint64_t index) const {
    const RandomBlock block = philox(key_, position_, index / 2);
    return index % 2 == 0 ? uint64_t{block.words[1]} << 32 | block.words[0]
                          : uint64_t{block.words[3]} << 32 | block.words[2];
  }

  FEEDLINE_HD uint64_t next_bits() { return bits_at(next_++); }
  /// Uniform in [0, 1).
  FEEDLINE_HD double next_unit() { return to_unit(next_bits()); }
  /// Uniform in [0, bound).
  FEEDLINE_HD uint64_t next_below(uint64_t bound) { return to_below(next_bits(), bound); }

  FEEDLINE_HD static double to_unit(uint64_t bits) {
    return static_cast<double>(bits >> 11) * 0x1p-53;
  }
  FEEDLINE_HD static uint64_t to_below(uint64_t bits, uint64_t bound) {
    return static_cast<uint64_t>(static_cast<__uint128_t>(bits) * bound >> 64);
  }

 private:
  uint64_t key_ = 0;
  uint64_t position_ = 0;
  uint64_t next_ = 0;
};

}  // namespace feedline
