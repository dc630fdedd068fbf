#include "ops/readers/nemo_asr_manifest.h"

#include <unistd.h>

#include <algorithm>

#include "core/fail.h"
#include "io/json.h"
#include "io/text.h"

namespace feedline {
namespace {

// Of the object that starts the text, or else of its first line.
size_t object_size(std::string_view text) {
  if (!text.starts_with('{')) return std::min(text.find_first_of("\r\n"), text.size());
  bool is_quoted = false;
  for (size_t at = 0, depth = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') {
      is_quoted = !is_quoted;
    } else if (is_quoted) {
      if (c == '\n') return at;
      if (c == '\\') ++at;
    } else if (c == '{') {
      ++depth;
    } else if (c == '}' && --depth == 0) {
      return at + 1;
    }
  }
  return text.size();
}

std::optional<double> seconds_in(const Json& entry, std::string_view key) {
  const std::optional<Json> value = entry.find(key);
  if (!value || value->is_null()) return std::nullopt;
  if (value->number() < 0) value->fail_expected("0 or more seconds");
  return value->number();
}

Utterance parse_utterance(std::string object, const std::string& name) {
  const JsonDocument document(std::move(object), name);
  const Json entry = document.root(), path = entry["audio_filepath"];
  // The system would stop at a zero, and open another file than the one named.
  if (path.string().empty() || path.string().find('\0') != std::string::npos) {
    path.fail_expected("a path");
  }
  const std::optional<Json> text = entry.find("text");
  return {std::string(path.string()), std::string(text && !text->is_null() ? text->string() : ""),
          seconds_in(entry, "offset").value_or(0), seconds_in(entry, "duration")};
}

// The first file that is in either place decides for all.
bool starts_from(const std::string& folder, const std::vector<Utterance>& utterances) {
  if (is_remote(folder)) return true;
  for (const Utterance& utterance : utterances) {
    if (is_absolute(utterance.path)) continue;
    if (access(utterance.path.c_str(), F_OK) == 0) return false;
    if (access((folder + utterance.path).c_str(), F_OK) == 0) break;
  }
  return true;
}

}  // namespace

std::vector<Utterance> read_manifest(const std::string& path, const StorageOptions& storage) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";  // Left by joining files.
  const std::string text = read_text(path, storage), name = without_secrets(path);
  std::string_view rest = stripped(text);
  if (rest.starts_with('[') && rest.ends_with(']')) rest = rest.substr(1, rest.size() - 2);
  std::vector<Utterance> utterances;
  while (!(rest = stripped(rest)).empty()) {
    if (rest.starts_with(',') || rest.starts_with(kByteOrderMark)) {
      rest.remove_prefix(rest.starts_with(',') ? 1 : kByteOrderMark.size());
      continue;
    }
    const std::string_view object = rest.substr(0, object_size(rest));
    try {
      utterances.push_back(parse_utterance(std::string(object), name));
    } catch (const Error&) {
      // Again on its own line, for the error to name that.
      const int64_t line = line_at(text, object.data() - text.data());
      parse_utterance(std::string(line - 1, '\n').append(object), name);
      throw;
    }
    rest.remove_prefix(object.size());
  }
  if (const std::string folder = parent_of(path); starts_from(folder, utterances)) {
    const bool is_url = is_remote(folder) && !folder.starts_with("s3://");
    for (Utterance& utterance : utterances) {
      if (is_absolute(utterance.path)) continue;
      while (utterance.path.starts_with("./")) utterance.path.erase(0, 2);
      utterance.path = folder + (is_url ? percent_encoded(utterance.path, "/") : utterance.path);
    }
  }
  return utterances;
}

}  // namespace feedline
