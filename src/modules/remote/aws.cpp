#include "modules/remote/aws.h"

#include <openssl/evp.h>
#include <openssl/hmac.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "core/fail.h"
#include "io/text.h"
#include "modules/remote/aws_profile.h"

namespace feedline::remote {
namespace {

// From the shared file that `variable` names, or else the usual one.
bool read_section(const char* variable, const char* file, std::string_view section,
                  ProfileSettings& settings) {
  std::string path = environment({variable});
  if (path.empty()) path = fmt::format("~/.aws/{}", file);
  if (path.starts_with("~/")) path.replace(0, 1, environment({"HOME"}));
  return access(path.c_str(), R_OK) == 0 && add_profile(read_text(path), section, settings);
}

ProfileSettings read_profile(const std::string& name) {
  ProfileSettings settings;
  const std::string section = name.empty() ? "default" : name;
  bool exists = read_section("AWS_SHARED_CREDENTIALS_FILE", "credentials", section, settings);
  exists |= read_section("AWS_CONFIG_FILE", "config", section, settings);
  if (!exists && section != "default") {
    fail_argument("expected the profile \"{}\" in the shared AWS files, got none", name);
  }
  return settings;
}

void check_header_value(std::string_view value, std::string_view what) {
  if (std::ranges::any_of(value, [](char c) { return c <= ' ' || c > '~'; })) {
    fail_argument("expected the S3 {} to be printable ASCII without spaces", what);
  }
}

const uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

std::string hmac(std::string_view key, std::string_view text) {
  std::string digest(32, '\0');
  HMAC(EVP_sha256(), bytes_of(key), static_cast<int>(key.size()), bytes_of(text), text.size(),
       reinterpret_cast<uint8_t*>(digest.data()), nullptr);
  return digest;
}

std::string sha256(std::string_view text) {
  std::string digest(32, '\0');
  EVP_Digest(bytes_of(text), text.size(), reinterpret_cast<uint8_t*>(digest.data()), nullptr,
             EVP_sha256(), nullptr);
  return digest;
}

std::string hex(std::string_view bytes) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string text;
  for (const uint8_t byte : bytes) text += {kDigits[byte >> 4], kDigits[byte & 15]};
  return text;
}

}  // namespace

StorageOptions with_aws_defaults(StorageOptions options) {
  const auto fill = [](std::string& setting, const std::string& value) {
    if (setting.empty()) setting = value;
  };
  // The three parts of credentials come from one place.
  const auto fill_keys = [&](std::string access, std::string secret, std::string token) {
    if (options.anonymous || !options.access_key.empty() || access.empty()) return;
    if (secret.empty()) fail_argument("expected a secret key with the S3 access key, got none");
    options.access_key = std::move(access);
    options.secret_key = std::move(secret);
    options.session_token = std::move(token);
  };
  if (options.profile.empty()) {
    fill_keys(environment({"AWS_ACCESS_KEY_ID"}), environment({"AWS_SECRET_ACCESS_KEY"}),
              environment({"AWS_SESSION_TOKEN"}));
  }
  fill(options.profile, environment({"AWS_PROFILE", "AWS_DEFAULT_PROFILE"}));
  fill(options.endpoint, environment({"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"}));
  fill(options.region, environment({"AWS_REGION", "AWS_DEFAULT_REGION"}));
  fill(options.ca_bundle, environment({"AWS_CA_BUNDLE"}));

  ProfileSettings profile = read_profile(options.profile);
  fill_keys(profile["aws_access_key_id"], profile["aws_secret_access_key"],
            profile["aws_session_token"]);
  fill(options.endpoint, profile["endpoint_url"]);
  fill(options.region, profile["region"]);
  fill(options.region, "us-east-1");
  fill(options.ca_bundle, profile["ca_bundle"]);

  check_header_value(options.access_key, "access key");
  check_header_value(options.session_token, "session token");
  check_header_value(options.endpoint, "endpoint");
  return options;
}

void sign(Request& request, const StorageOptions& credentials, const std::string& region,
          std::time_t now) {
  std::tm parts{};
  std::array<char, 32> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%dT%H%M%SZ", gmtime_r(&now, &parts));
  const std::string time = stamp.data(), date = time.substr(0, 8);
  const std::string no_payload = hex(sha256(""));

  const std::string_view url = std::string_view(request.url).substr(request.url.find("//") + 2);
  const size_t path = url.find('/'), query = std::min(url.find('?'), url.size());
  request.headers["host"] = url.substr(0, path);
  request.headers["x-amz-content-sha256"] = no_payload;
  request.headers["x-amz-date"] = time;
  if (!credentials.session_token.empty()) {
    request.headers["x-amz-security-token"] = credentials.session_token;
  }
  std::string names, lines;
  for (const auto& [name, value] : request.headers) {
    names += (names.empty() ? "" : ";") + name;
    lines += fmt::format("{}:{}\n", name, value);
  }
  const std::string canonical =
      fmt::format("GET\n{}\n{}\n{}\n{}\n{}", url.substr(path, query - path),
                  url.substr(std::min(query + 1, url.size())), lines, names, no_payload);

  const std::string scope = fmt::format("{}/{}/s3/aws4_request", date, region);
  const std::string key =
      hmac(hmac(hmac(hmac("AWS4" + credentials.secret_key, date), region), "s3"), "aws4_request");
  const std::string signature =
      hmac(key, fmt::format("AWS4-HMAC-SHA256\n{}\n{}\n{}", time, scope, hex(sha256(canonical))));
  request.headers["authorization"] =
      fmt::format("AWS4-HMAC-SHA256 Credential={}/{}, SignedHeaders={}, Signature={}",
                  credentials.access_key, scope, names, hex(signature));
}

}  // namespace feedline::remote
