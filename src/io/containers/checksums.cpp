#include "io/containers/checksums.h"

#include <algorithm>
#include <array>

#include "io/containers/bytes.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace feedline {
namespace {

#ifdef __x86_64__

// The CRC instruction and carry-less multiplication run in different units, and before VPCLMULQDQ
// ISA-L uses only the first. Here each takes a part of every block: one stretch is folded in
// vectors, and three more go through the CRC instruction meanwhile.
constexpr size_t kRounds = 32, kVectors = 4, kStretches = 3, kWords = 2;
constexpr size_t kFoldStep = kVectors * 16, kFoldedBytes = kFoldStep * (kRounds + 1);
constexpr size_t kStretchBytes = kRounds * kWords * 8;
constexpr size_t kBlockBytes = kFoldedBytes + kStretches * kStretchBytes;

// x^exponent modulo the polynomial, with its bits reflected.
consteval int64_t power_of_x(size_t exponent) {
  uint32_t value = 0x80000000;
  while (exponent-- > 0) value = value >> 1 ^ (value & 1) * 0x82f63b78;
  return value;
}

// What `bits` add to the remainder `Bytes` further on.
template <size_t Bytes>
[[gnu::target("pclmul")]] __m128i moved_on(__m128i bits) {
  const __m128i powers = _mm_set_epi64x(power_of_x(8 * Bytes - 33), power_of_x(8 * Bytes + 31));
  return _mm_clmulepi64_si128(bits, powers, 0x00) ^ _mm_clmulepi64_si128(bits, powers, 0x11);
}

// The CRC after `Bytes` more zeros.
template <size_t Bytes>
[[gnu::target("pclmul,sse4.2")]] uint64_t after_zeros(uint64_t crc) {
  const __m128i product = _mm_clmulepi64_si128(_mm_cvtsi64_si128(static_cast<int64_t>(crc)),
                                               _mm_cvtsi64_si128(power_of_x(8 * Bytes - 33)), 0);
  return _mm_crc32_u64(0, _mm_cvtsi128_si64(product));
}

[[gnu::target("pclmul,sse4.2")]] uint32_t add_block(uint32_t crc, const char* block) {
  const auto* vectors = reinterpret_cast<const __m128i*>(block);
  __m128i folded[kVectors];
  for (__m128i& vector : folded) vector = _mm_loadu_si128(vectors++);
  std::array<uint64_t, kStretches> crcs{};
  const char* words = block + kFoldedBytes;
  for (size_t round = 0; round < kRounds; ++round) {
#pragma GCC unroll 4
    for (__m128i& vector : folded)
      vector = moved_on<kFoldStep>(vector) ^ _mm_loadu_si128(vectors++);
#pragma GCC unroll 4
    for (size_t word = 0; word < kWords; ++word, words += 8) {
#pragma GCC unroll 4
      for (size_t i = 0; i < kStretches; ++i) {
        crcs[i] = _mm_crc32_u64(crcs[i], load<uint64_t>({words + i * kStretchBytes, 8}));
      }
    }
  }
  const __m128i last =
      moved_on<48>(folded[0]) ^ moved_on<32>(folded[1]) ^ moved_on<16>(folded[2]) ^ folded[3];
  const uint64_t front =
      _mm_crc32_u64(_mm_crc32_u64(0, _mm_cvtsi128_si64(last)), _mm_extract_epi64(last, 1));
  return static_cast<uint32_t>(
      after_zeros<kBlockBytes>(crc) ^ after_zeros<3 * kStretchBytes>(front) ^
      after_zeros<2 * kStretchBytes>(crcs[0]) ^ after_zeros<kStretchBytes>(crcs[1]) ^ crcs[2]);
}

uint32_t take_blocks(uint32_t crc, std::string_view& bytes) {
  static const bool is_faster = __builtin_cpu_supports("pclmul") &&
                                __builtin_cpu_supports("sse4.2") &&
                                !__builtin_cpu_supports("vpclmulqdq");
  for (; is_faster && bytes.size() >= kBlockBytes; bytes.remove_prefix(kBlockBytes)) {
    crc = add_block(crc, &bytes.front());
  }
  return crc;
}

#else

uint32_t take_blocks(uint32_t crc, std::string_view&) { return crc; }

#endif

}  // namespace

uint32_t crc32c(std::string_view bytes) {
  uint32_t crc = take_blocks(~0U, bytes);
  while (!bytes.empty()) {
    const size_t size = std::min<size_t>(bytes.size(), 1 << 30);
    auto* data = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
    crc = crc32_iscsi(data, static_cast<int>(size), crc);
    bytes.remove_prefix(size);
  }
  return ~crc;
}

}  // namespace feedline
