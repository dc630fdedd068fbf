#include "core/limits.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>

#include "core/fail.h"
#include "feedline/limits.h"

namespace feedline {
namespace {

struct LimitRule {
  std::string_view name;
  int64_t initial;
  int64_t most = INT64_MAX;

  bool allows(int64_t value) const { return value >= 1 && value <= most; }

  std::string variable() const {
    std::string text = fmt::format("FEEDLINE_{}", name);
    std::ranges::transform(text, text.begin(), [](uint8_t c) { return std::toupper(c); });
    return text;
  }
};

// In the order of `Limit`.
constexpr std::array<LimitRule, kLimitCount> kLimitRules{{
    {"max_pixels", 178'956'970},               // Pillow refuses the same images.
    {"max_audio_samples", int64_t{1} << 30},   // Six hours of one channel at 48 kHz.
    {"max_video_frames", 1 << 25, INT32_MAX},  // Twelve days at 30 frames a second.
    {"max_record_bytes", int64_t{4} << 30},
    {"max_sample_bytes", int64_t{16} << 30},
    {"max_nesting", 1024, 8192},  // Each level takes a frame of the stack.
    {"max_queued_bytes", int64_t{16} << 30},
    {"max_read_ahead_bytes", int64_t{1600} << 20},
    {"max_listed_skips", 100'000},
}};

size_t find_limit(std::string_view name) {
  const auto* const found = std::ranges::find(kLimitRules, name, &LimitRule::name);
  if (found != kLimitRules.end()) return found - kLimitRules.begin();
  std::string known;
  for (const LimitRule& rule : kLimitRules) known.append(known.empty() ? "" : ", ") += rule.name;
  fail_argument(R"(expected the name of a limit ({}), got "{}")", known, name);
}

// Returns what is wrong with the variables, since nothing can be thrown while the library loads.
std::string initialize_limits() {
  std::string fault;
  for (size_t i = 0; i < kLimitCount; ++i) {
    const LimitRule& rule = kLimitRules[i];
    limit_values[i] = rule.initial;
    const char* const given = std::getenv(rule.variable().c_str());
    const std::string text = given != nullptr ? given : "";
    int64_t value = 0;
    const char* const end = text.data() + text.size();
    if (std::from_chars(text.data(), end, value).ptr == end && rule.allows(value)) {
      limit_values[i] = value;
    } else if (!text.empty()) {
      fault = fmt::format(R"(expected {} to be a whole number from 1 to {}, got "{}")",
                          rule.variable(), rule.most, text);
    }
  }
  return fault;
}

const std::string kLimitVariablesFault = initialize_limits();

}  // namespace

constinit std::array<std::atomic<int64_t>, kLimitCount> limit_values{};

void check_limit_variables() {
  if (!kLimitVariablesFault.empty()) fail_argument("{}", kLimitVariablesFault);
}

std::vector<std::string_view> limit_names() {
  std::vector<std::string_view> names(kLimitCount);
  std::ranges::transform(kLimitRules, names.begin(), &LimitRule::name);
  return names;
}

int64_t get_limit(std::string_view name) {
  check_limit_variables();
  return limit_values[find_limit(name)];
}

void set_limit(std::string_view name, int64_t value) {
  const size_t index = find_limit(name);
  if (!kLimitRules[index].allows(value)) {
    fail_argument("expected `{}` from 1 to {}, got {}", name, kLimitRules[index].most, value);
  }
  limit_values[index] = value;
}

std::string how_to_raise(Limit limit) {
  const LimitRule& rule = kLimitRules.at(static_cast<size_t>(limit));
  return fmt::format("raise `{}` with feedline.set_limits or {} to allow it", rule.name,
                     rule.variable());
}

std::string describe_large_record(int64_t bytes) {
  return fmt::format("expected a file or record of at most {} bytes, got {}; {}",
                     limit_of(Limit::record_bytes), bytes, how_to_raise(Limit::record_bytes));
}

void check_record_size(int64_t bytes) {
  if (bytes > limit_of(Limit::record_bytes)) fail_data("{}", describe_large_record(bytes));
}

void check_pixel_count(std::string_view what, int width, int height) {
  if (const int64_t most = limit_of(Limit::pixels); int64_t{width} * height > most) {
    fail_data("expected {} of at most {} pixels, got {}x{}; {}", what, most, width, height,
              how_to_raise(Limit::pixels));
  }
}

}  // namespace feedline
