#include "io/containers/braces.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "core/fail.h"
#include "io/containers/index_text.h"

namespace feedline {
namespace {

constexpr int64_t kMostPaths = 10'000'000;

[[noreturn]] void fail_too_many() {
  fail_argument("expected the patterns to give at most {} paths, got more", kMostPaths);
}

std::vector<std::string> expand_range(std::string_view text) {
  const size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {};
  const std::string_view from = text.substr(0, dots), to = text.substr(dots + 2);
  const auto first = parse_count(from), last = parse_count(to);
  if (!first || !last) return {};
  const int64_t steps = std::abs(*last - *first);
  if (steps >= kMostPaths) fail_too_many();
  const auto is_padded = [](std::string_view end) { return end.size() > 1 && end[0] == '0'; };
  const size_t width = is_padded(from) || is_padded(to) ? std::max(from.size(), to.size()) : 1;
  std::vector<std::string> numbers;
  numbers.reserve(steps + 1);
  for (int64_t i = 0; i <= steps; ++i) {
    numbers.push_back(fmt::format("{:0{}}", *first + (*last < *first ? -i : i), width));
  }
  return numbers;
}

// The choices of the group that `text` begins with, which is taken off. None if it is no group.
std::vector<std::string> take_group(std::string_view& text) {
  std::vector<std::string> choices;
  int depth = 0;
  for (size_t at = 0, start = 1; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
    if (depth > 1 || (depth == 1 && text[at] != ',')) continue;
    choices.emplace_back(text.substr(start, at - start));
    start = at + 1;
    if (depth > 0) continue;
    if (choices.size() == 1) choices = expand_range(choices[0]);
    if (!choices.empty()) text.remove_prefix(start);
    return choices;
  }
  return {};
}

}  // namespace

std::vector<std::string> expand_braces(std::span<const std::string> patterns) {
  std::vector<std::string> paths, waiting(patterns.rbegin(), patterns.rend());
  while (!waiting.empty()) {
    std::string pattern = std::move(waiting.back());
    waiting.pop_back();
    size_t open = pattern.find('{');
    if (open != std::string::npos && access(pattern.c_str(), F_OK) == 0) open = std::string::npos;
    for (; open != std::string::npos; open = pattern.find('{', open + 1)) {
      std::string_view rest = std::string_view(pattern).substr(open);
      const std::vector<std::string> choices = take_group(rest);
      for (auto choice = choices.rbegin(); choice != choices.rend(); ++choice) {
        waiting.push_back(pattern.substr(0, open).append(*choice).append(rest));
      }
      if (!choices.empty()) break;
    }
    if (open == std::string::npos) paths.push_back(std::move(pattern));
    if (std::ssize(paths) + std::ssize(waiting) > kMostPaths) fail_too_many();
  }
  return paths;
}

}  // namespace feedline
