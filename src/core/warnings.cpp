#include "core/warnings.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <memory>

namespace feedline {
namespace {

struct HeldWarning {
  std::string text;
  HeldWarning* earlier = nullptr;
};

std::atomic<bool> holds_warnings = false;
// No lock, which a forked child could inherit locked.
std::atomic<HeldWarning*> latest_warning = nullptr;

}  // namespace

void report_warning(std::string text) {
  if (!holds_warnings) {
    std::fputs(("feedline: warning: " + text + "\n").c_str(), stderr);
    return;
  }
  auto* warning = new HeldWarning{std::move(text)};
  while (!latest_warning.compare_exchange_weak(warning->earlier, warning)) {
  }
}

void hold_warnings() { holds_warnings = true; }

std::vector<std::string> take_warnings() {
  std::vector<std::string> texts;
  for (HeldWarning* next = latest_warning.exchange(nullptr); next != nullptr;) {
    const std::unique_ptr<HeldWarning> warning(next);
    next = warning->earlier;
    texts.push_back(std::move(warning->text));
  }
  std::ranges::reverse(texts);
  return texts;
}

}  // namespace feedline
