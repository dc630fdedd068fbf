#include "io/storage.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/text.h"

namespace feedline {
namespace {

bool is_url(std::string_view path) { return is_remote(path) && !path.starts_with("s3://"); }

bool names_a_secret(std::string_view parameter) {
  constexpr std::string_view kWords[] = {"sig",    "token", "key", "credential",
                                         "secret", "pass",  "auth"};
  const std::string name = lower_case(parameter);
  return std::ranges::any_of(kWords, [&](auto word) { return name.find(word) != name.npos; });
}

}  // namespace

std::string parent_of(std::string_view path) {
  if (is_url(path)) path = path.substr(0, path.find('?'));
  return std::string(path.substr(0, path.rfind('/') + 1));
}

std::string without_secrets(std::string_view path) {
  if (!is_url(path)) return std::string(path);
  const size_t query = std::min(path.find('?'), path.size());
  std::string shown(path.substr(0, query));
  const size_t host = shown.find("//") + 2;
  const size_t at = shown.rfind('@', shown.find('/', host));
  if (at != std::string::npos) shown.erase(host, at + 1 - host);
  for (path.remove_prefix(query); !path.empty();) {
    const std::string_view parameter = path.substr(0, path.find('&', 1));
    const std::string_view name = parameter.substr(0, parameter.find('='));
    shown += names_a_secret(name) ? std::string(name) + "=..." : parameter;
    path.remove_prefix(parameter.size());
  }
  return shown;
}

std::string percent_encoded(std::string_view text, std::string_view kept) {
  std::string encoded;
  for (const char c : text) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
                          (c >= '0' && c <= '9') || c == '-' || c == '.' || c == '_' || c == '~';
    if (is_plain || kept.find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<uint8_t>(c));
    }
  }
  return encoded;
}

}  // namespace feedline
