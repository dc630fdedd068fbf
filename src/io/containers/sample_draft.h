#pragma once

#include <optional>

#include "io/containers/webdataset.h"

namespace feedline {

struct MemberName {
  std::string_view key, extension;
};

/// Nothing for a member that is hidden or has no extension, and so belongs to no sample.
std::optional<MemberName> split_member_name(std::string_view name);

/// Gathers the members of one WebDataset sample.
class SampleDraft {
 public:
  explicit SampleDraft(const ComponentRules& rules) : rules_(rules) {}

  void start(std::string_view key);
  const std::string& key() const { return key_; }
  /// Gives the member to each component that wants it and has none yet. Returns the first.
  std::optional<size_t> offer(std::string_view extension, Stretch data);
  bool wants(std::string_view extension) const;

  const std::vector<Stretch>& components() const { return components_; }
  bool is_complete() const;
  /// The key and the components' extensions, each followed by a zero byte.
  void write_name(std::string& name) const;
  /// What is wrong with a sample that is not complete.
  std::string describe_lack() const;

 private:
  bool wants(size_t component, std::string_view extension) const;

  const ComponentRules& rules_;
  std::string key_;
  int64_t offset_ = -1;
  std::vector<Stretch> components_;
  std::vector<std::string> extensions_;
};

}  // namespace feedline
