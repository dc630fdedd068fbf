#include "codecs/audio/flac_subframe.h"

#include <algorithm>
#include <array>
#include <utility>

namespace feedline::audio {
namespace {

constexpr int kMostOrder = 32;

int64_t unfolded(uint64_t code) { return static_cast<int64_t>(code >> 1 ^ -(code & 1)); }

[[gnu::always_inline]] inline void read_rice_codes(FlacBits& shared, int low_bits, int64_t* to,
                                                   const int64_t* end) {
  FlacBits bits = shared;  // So that it stays in registers.
  while (to < end) {
    if (end - to >= 4) {
      // Most times one word holds four codes.
      uint64_t word = bits.peek();
      int used = 0, count = 0;
#pragma GCC unroll 4
      for (; count < 4; ++count) {
        const int zeros = std::countl_zero(word), length = zeros + (low_bits + 1);
        if (used + length > FlacBits::kPeekedBits) break;
        // The closing one is still in the low part, and makes up for the 1 taken off.
        to[count] =
            unfolded((static_cast<uint64_t>(zeros - 1) << low_bits) + (word >> (64 - length)));
        word <<= length;
        used += length;
      }
      bits.skip(used);
      to += count;
      if (count > 0) continue;
    }
    const uint64_t high = bits.take_unary();
    *to++ = unfolded(high << low_bits | bits.take(low_bits));
  }
  shared = bits;
}

#ifdef __x86_64__
[[gnu::target("lzcnt,bmi2")]] void read_rice_with_bmi(FlacBits& bits, int low_bits, int64_t* to,
                                                      const int64_t* end) {
  read_rice_codes(bits, low_bits, to, end);
}
#endif

void read_rice(FlacBits& bits, int low_bits, int64_t* to, const int64_t* end) {
#ifdef __x86_64__
  // Every processor with BMI2 also has LZCNT.
  if (__builtin_cpu_supports("bmi2")) return read_rice_with_bmi(bits, low_bits, to, end);
#endif
  read_rice_codes(bits, low_bits, to, end);
}

void read_residuals(FlacBits& bits, size_t order, std::span<int64_t> samples) {
  const uint64_t method = bits.take(2), halvings = bits.take(4);
  const size_t part = samples.size() >> halvings;
  if (method > 1 || part << halvings != samples.size() || part < order) bits.fail_damaged();
  const int parameter_bits = method == 0 ? 4 : 5;
  for (size_t start = order, end = part; end <= samples.size(); start = end, end += part) {
    const auto parameter = static_cast<int>(bits.take(parameter_bits));
    if (parameter < (1 << parameter_bits) - 1) {
      read_rice(bits, parameter, samples.data() + start, samples.data() + end);
    } else {
      const auto width = static_cast<int>(bits.take(5));
      for (size_t i = start; i < end; ++i) samples[i] = bits.take_signed(width);
    }
  }
}

struct Predictor {
  int order = 0;
  int shift = 0;
  std::array<int64_t, kMostOrder> weights{};  // The nearest sample's is first.
};

// Adds the predictions to the residuals. Unsigned numbers let damaged data overflow harmlessly.
// An order of 0 here stands for any.
template <int kOrder>
void predict(const Predictor& shared, std::span<int64_t> samples) {
  const Predictor predictor = shared;
  const int order = kOrder == 0 ? predictor.order : kOrder;
  auto* values = reinterpret_cast<uint64_t*>(samples.data());
  uint64_t last = values[order - 1];
  for (size_t i = order; i < samples.size(); ++i) {
    uint64_t sum = 0;
    for (int k = order - 1; k > 0; --k) sum += predictor.weights[k] * values[i - 1 - k];
    // Keeps the compiler from adding the newest sample first, which makes each wait for all terms.
    asm("" : "+r"(sum));
    sum += predictor.weights[0] * last;
    last = values[i] += static_cast<int64_t>(sum) >> predictor.shift;
  }
}

// Encoders' presets go no higher.
constexpr auto kPredictors = []<int... kOrder>(std::integer_sequence<int, kOrder...>) {
  return std::array{predict<kOrder>...};
}(std::make_integer_sequence<int, 13>());

constexpr int kPolynomials[5][4] = {{}, {1}, {2, -1}, {3, -3, 1}, {4, -6, 4, -1}};

void read_predicted(FlacBits& bits, int kind, int depth, std::span<int64_t> samples) {
  const bool is_polynomial = kind < 32;
  Predictor predictor{is_polynomial ? kind - 8 : kind - 31};
  const int order = predictor.order;
  if (order < 0 || (is_polynomial && order > 4) || order > std::ssize(samples)) bits.fail_damaged();
  for (int i = 0; i < order; ++i) samples[i] = bits.take_signed(depth);
  if (is_polynomial) {
    std::ranges::copy(kPolynomials[order], predictor.weights.begin());
  } else {
    const int precision = static_cast<int>(bits.take(4)) + 1;
    predictor.shift = static_cast<int>(bits.take_signed(5));
    if (precision == 16 || predictor.shift < 0) bits.fail_damaged();
    for (int i = 0; i < order; ++i) predictor.weights[i] = bits.take_signed(precision);
  }
  read_residuals(bits, order, samples);
  if (order > 0) kPredictors[order < std::ssize(kPredictors) ? order : 0](predictor, samples);
}

}  // namespace

void decode_subframe(FlacBits& bits, int depth, std::span<int64_t> samples) {
  const auto kind = static_cast<int>(bits.take(7));
  const uint64_t wasted = bits.take(1) == 0 ? 0 : bits.take_unary() + 1;
  if (kind >= 64 || wasted >= static_cast<uint64_t>(depth)) bits.fail_damaged();
  depth -= static_cast<int>(wasted);
  if (kind == 0) {
    std::ranges::fill(samples, bits.take_signed(depth));
  } else if (kind == 1) {
    for (int64_t& sample : samples) sample = bits.take_signed(depth);
  } else {
    read_predicted(bits, kind, depth, samples);
  }
  if (wasted == 0) return;
  for (int64_t& sample : samples) sample <<= wasted;
}

}  // namespace feedline::audio
