#include "io/containers/sample_draft.h"

#include <algorithm>

#include "core/fail.h"

namespace feedline {
namespace {

bool same_extension(std::string_view a, std::string_view b, bool case_sensitive) {
  if (case_sensitive) return a == b;
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : +c; };
  return std::ranges::equal(a, b, {}, lower, lower);
}

}  // namespace

std::optional<MemberName> split_member_name(std::string_view name) {
  const size_t base = name.rfind('/') + 1, dot = name.find('.', base);
  if (dot == std::string_view::npos || dot == base || name.starts_with("__MACOSX/") ||
      name.find("/__MACOSX/") != std::string_view::npos) {
    return std::nullopt;
  }
  return MemberName{name.substr(0, dot), name.substr(dot + 1)};
}

std::string member_name(std::string_view record_name, size_t component) {
  const std::string_view key = record_name.substr(0, record_name.find('\0'));
  if (key.empty()) return {};
  for (size_t i = 0; i <= component; ++i) record_name.remove_prefix(record_name.find('\0') + 1);
  return std::string(key).append(".").append(record_name.substr(0, record_name.find('\0')));
}

void SampleDraft::start(std::string_view key) {
  key_ = key;
  offset_ = -1;
  components_.assign(rules_.extensions.size(), {});
  extensions_.assign(components_.size(), {});
}

std::optional<size_t> SampleDraft::offer(std::string_view extension, Stretch data) {
  if (offset_ < 0) offset_ = data.offset;
  std::optional<size_t> first;
  for (size_t i = 0; i < components_.size(); ++i) {
    if (components_[i].exists() || !wants(i, extension)) continue;
    components_[i] = data;
    extensions_[i] = extension;
    if (!first) first = i;
  }
  return first;
}

bool SampleDraft::wants(size_t component, std::string_view extension) const {
  return std::ranges::any_of(rules_.extensions[component], [&](const std::string& wanted) {
    return same_extension(wanted, extension, rules_.case_sensitive);
  });
}

bool SampleDraft::wants(std::string_view extension) const {
  for (size_t i = 0; i < rules_.extensions.size(); ++i) {
    if (wants(i, extension)) return true;
  }
  return false;
}

bool SampleDraft::is_complete() const { return std::ranges::all_of(components_, &Stretch::exists); }

void SampleDraft::write_name(std::string& name) const {
  name.assign(key_).push_back('\0');
  for (const std::string& extension : extensions_) name.append(extension).push_back('\0');
}

std::string SampleDraft::describe_lack() const {
  const auto missing = std::ranges::find_if_not(components_, &Stretch::exists);
  return fmt::format(
      R"(expected a member with the extension "{}" in sample "{}" at offset {}, got none)",
      rules_.extensions[missing - components_.begin()][0], key_, offset_);
}

}  // namespace feedline
