// Paths that start with s3://, https:// or http://, and how to reach them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace feedline {

/// What is left empty comes from the AWS_* variables, and then from the shared AWS files.
struct StorageOptions {
  std::string endpoint;
  std::string region;
  std::string access_key;
  std::string secret_key;
  std::string session_token;
  std::string profile;
  bool anonymous = false;
  std::string ca_bundle;
  double timeout = 30;  ///< Seconds that a request may go without progress.
  int retries = 5;
};

inline bool is_remote(std::string_view path) {
  return path.starts_with("s3://") || path.starts_with("https://") || path.starts_with("http://");
}

/// Whether a path ignores the folder that it is opened from.
inline bool is_absolute(std::string_view path) { return path.starts_with('/') || is_remote(path); }

/// The folder that holds a file, with its last slash; empty for a bare name.
std::string parent_of(std::string_view path);

/// A path that is fit for errors and logs: a URL loses its password, signature and tokens.
std::string without_secrets(std::string_view path);

/// `text` with %XX for every byte but letters, digits, "-._~" and those in `kept`.
std::string percent_encoded(std::string_view text, std::string_view kept = "");

}  // namespace feedline
