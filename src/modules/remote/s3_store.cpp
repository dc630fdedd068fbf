#include <algorithm>
#include <set>

#include "core/fail.h"
#include "io/text.h"
#include "modules/remote/aws.h"
#include "modules/remote/http_store.h"
#include "modules/remote/s3_xml.h"

namespace feedline::remote {
namespace {

// Buckets and regions become part of a host's name.
void check_name(std::string_view name, std::string_view what) {
  if (name.empty() || name.starts_with('.') || percent_encoded(name) != name) {
    fail_argument("expected an S3 {} of letters, digits, dots and hyphens, got {}", what,
                  excerpt(name));
  }
}

struct Address {
  explicit Address(std::string_view path) {
    path.remove_prefix(std::string_view("s3://").size());
    bucket = path.substr(0, path.find('/'));
    key = path.substr(std::min(bucket.size() + 1, path.size()));
    check_name(bucket, "bucket");
  }

  std::string bucket, key;
};

std::string bucket_url(std::string endpoint, const std::string& bucket, const std::string& region) {
  if (!endpoint.empty()) {
    endpoint.erase(endpoint.find_last_not_of('/') + 1);
    return fmt::format("{}/{}", endpoint, bucket);
  }
  const std::string host =
      fmt::format("s3.{}.amazonaws.com{}", region, region.starts_with("cn-") ? ".cn" : "");
  // AWS's certificate covers only one more level of names.
  const bool fits_host = bucket.find_first_of("._") == bucket.npos && bucket == lower_case(bucket);
  return fits_host ? fmt::format("https://{}.{}", bucket, host)
                   : fmt::format("https://{}/{}", host, bucket);
}

class S3Store final : public HttpStore {
 public:
  explicit S3Store(const StorageOptions& options)
      : given_(options), settings_(with_aws_defaults(options)), client_(settings_) {
    check_name(settings_.region, "region");
    const std::string& endpoint = settings_.endpoint;
    if (!endpoint.empty() && (!is_remote(endpoint) || endpoint.starts_with("s3:") ||
                              endpoint.find_first_of("@?#") != endpoint.npos)) {
      fail_argument("expected the S3 endpoint to be like https://host:port, without user or query");
    }
  }

  Response get(const std::string& path, const Headers& headers,
               const Receiver& receiver) const override {
    const Address address(path);
    if (address.key.empty() || address.key.ends_with('/')) {
      fail_data("expected an object, got a bucket or folder");
    }
    return send(address.bucket, percent_encoded(address.key, "/"), headers, receiver);
  }

  // The rest of the answer can repeat the request, with its token.
  [[noreturn]] void fail_with(const Response& response) const override {
    const std::lock_guard lock(mutex_);
    const bool lacks_keys = response.status == 403 && settings_.access_key.empty();
    fail_data("S3 answered with status {} {}: {}{}", response.status,
              element_text(response.error_body, "Code"),
              excerpt(element_text(response.error_body, "Message")),
              lacks_keys ? "; the request had no credentials (see `s3_access_key`)" : "");
  }

  Listing list(const std::string& folder) const override {
    const Address address(folder);
    std::string page, token;
    const auto take = [&](std::string_view bytes) {
      constexpr size_t kLongestPage = 64 << 20;
      return page.append(bytes).size() < kLongestPage;
    };
    Listing listing;
    std::set<std::string> tokens;
    do {
      if (!tokens.insert(token).second) fail_data("the server sent a page of the listing twice");
      const std::string query = fmt::format(
          "?{}delimiter=%2F&encoding-type=url&list-type=2&prefix={}",
          token.empty() ? "" : fmt::format("continuation-token={}&", percent_encoded(token)),
          percent_encoded(address.key));
      const Response response =
          send(address.bucket, query, {}, {[&](const Response&) { page.clear(); }, take});
      if (!response.is_success()) fail_with(response);
      token = add_listing_page(page, address.key, listing);
    } while (!token.empty());
    // Some servers name a folder on each page that holds a key in it.
    std::ranges::sort(listing.folders);
    listing.folders.erase(std::ranges::unique(listing.folders).begin(), listing.folders.end());
    return listing;
  }

 private:
  Response send(const std::string& bucket, const std::string& target, const Headers& headers,
                const Receiver& receiver) const {
    std::string region;
    const auto make_request = [&] {
      std::unique_lock lock(mutex_);
      region = regions_.try_emplace(bucket, settings_.region).first->second;
      const StorageOptions settings = settings_;
      lock.unlock();
      Request request{bucket_url(settings.endpoint, bucket, region) + '/' + target, headers, true};
      if (!settings.access_key.empty()) sign(request, settings, region, std::time(nullptr));
      return request;
    };
    Response response = client_.get(make_request, receiver);
    if (response.is_success() || !learn_from(response, bucket, region)) return response;
    return client_.get(make_request, receiver);
  }

  // Returns whether the request may now succeed.
  bool learn_from(const Response& refusal, const std::string& bucket,
                  const std::string& tried) const {
    const std::lock_guard lock(mutex_);
    if (element_text(refusal.error_body, "Code") == "ExpiredToken") {
      settings_ = with_aws_defaults(given_);  // Tools renew the shared file in a long run.
      return true;
    }
    std::string region = refusal.header("x-amz-bucket-region");
    if (region.empty()) region = element_text(refusal.error_body, "Region");
    if (region.empty() || region == tried) return false;
    check_name(region, "region");
    regions_[bucket] = region;
    return true;
  }

  StorageOptions given_;
  mutable std::mutex mutex_;
  mutable StorageOptions settings_;
  mutable std::map<std::string, std::string> regions_;  // By bucket.
  HttpClient client_;
};

}  // namespace

std::unique_ptr<RemoteStore> make_s3_store(const StorageOptions& options) {
  return std::make_unique<S3Store>(options);
}

}  // namespace feedline::remote
