#include "io/file_index.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/fail.h"
#include "feedline/random.h"

namespace feedline {
namespace {

uint64_t hash_of(std::string_view text) {
  uint64_t hash = text.size(), word = 0;
  for (; text.size() >= sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15, 29);
  }
  for (const uint8_t byte : text) word = word << 8 | byte;
  return mix_key(hash, word);
}

// A signed URL is signed anew for each run.
std::string_view without_signature(std::string_view name) {
  const size_t query = is_remote(name) ? name.find('?') : std::string_view::npos;
  return query != name.npos && without_secrets(name) != name ? name.substr(0, query) : name;
}

}  // namespace

FileIndex::FileIndex(std::string root, std::string names, Labels labels)
    : names_(std::move(names)), labels_(std::move(labels)) {
  set_root(std::move(root));
  starts_.reserve(labels_.entry_count() + 1);
  starts_.push_back(0);
  for (size_t start = 0; start < names_.size();) {
    start += std::strlen(names_.c_str() + start) + 1;
    starts_.push_back(start);
  }
}

void FileIndex::set_root(std::string root) {
  root_ = std::move(root);
  if (!root_.empty() && root_.back() != '/') root_ += '/';
}

void FileIndex::add(std::string_view name, int32_t label) {
  // The system would stop at the zero, and open another file than the one named.
  if (name.find('\0') != std::string_view::npos) {
    fail_data("expected a file name without zero bytes, got one in entry {}", size());
  }
  names_.append(name).push_back('\0');
  starts_.push_back(names_.size());
  const Number number(int64_t{label});
  labels_.add({&number, 1});
}

Source FileIndex::source(int64_t entry) const { return source_of(root_, name_view(entry)); }

uint64_t FileIndex::fingerprint() const {
  std::string_view shared = size() > 0 ? name_view(0) : "";
  shared = shared.substr(0, without_signature(shared).rfind('/') + 1);
  for (int64_t entry = 1; entry < size() && !shared.empty(); ++entry) {
    while (!name_view(entry).starts_with(shared)) {
      shared.remove_suffix(1);
      shared = shared.substr(0, shared.rfind('/') + 1);
    }
  }
  uint64_t hash = 0;
  for (int64_t entry = 0; entry < size(); ++entry) {
    const std::string_view name = without_signature(name_view(entry));
    uint64_t key = hash_of(name.substr(std::min(shared.size(), name.size())));
    for (int64_t i = 0; i < labels_.count(entry); ++i) {
      key = mix_key(key, std::bit_cast<uint64_t>(labels_.at(entry, i).real));
    }
    hash = mix_key(hash, key);
  }
  return hash;
}

Source source_of(std::string_view root, std::string_view name) {
  if (is_absolute(name)) return {without_secrets(name)};
  Source source;
  source.location.reserve(root.size() + name.size());
  if (is_remote(root)) {
    source.location = without_secrets(root);
  } else {
    source.location = root;
  }
  source.name_start = source.location.size();
  source.location += name;
  return source;
}

}  // namespace feedline
