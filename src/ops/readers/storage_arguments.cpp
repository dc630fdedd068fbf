#include "ops/readers/storage_arguments.h"

#include "core/fail.h"

namespace feedline {

StorageArguments::StorageArguments(Operator* owner)
    : endpoint_(owner, "s3_endpoint",
                "The URL of an S3-compatible server; by default AWS_ENDPOINT_URL, or else AWS."),
      region_(owner, "s3_region", "The bucket's region; by default AWS_REGION, or the profile's."),
      access_key_(owner, "s3_access_key",
                  "The access key's ID; by default AWS_ACCESS_KEY_ID, or the profile's."),
      secret_key_(owner, "s3_secret_key",
                  "The secret of `s3_access_key`. Warning: a serialized pipeline holds it in plain "
                  "text, which AWS_SECRET_ACCESS_KEY or a profile avoids."),
      session_token_(owner, "s3_session_token",
                     "The token of temporary credentials. Warning: a serialized pipeline holds it "
                     "in plain text."),
      profile_(owner, "s3_profile",
               "A section of the shared AWS credentials and config files; by default AWS_PROFILE."),
      anonymous_(owner, "s3_anonymous", false,
                 "Whether to leave requests unsigned even if there are credentials."),
      ca_bundle_(owner, "ca_bundle",
                 "A file of the certificates to trust; by default the system's."),
      timeout_(owner, "request_timeout", StorageOptions{}.timeout,
               "The seconds that a request for a remote file may go without progress."),
      retries_(owner, "request_retries", StorageOptions{}.retries,
               "How often to repeat a request that fails for a passing reason.") {}

StorageOptions StorageArguments::options() const {
  if (access_key_->empty() != secret_key_->empty()) {
    fail_argument("expected `s3_access_key` and `s3_secret_key` together, got one of them");
  }
  if (access_key_->empty() && !session_token_->empty()) {
    fail_argument("expected `s3_access_key` with `s3_session_token`, got none");
  }
  if (*anonymous_ && !access_key_->empty()) {
    fail_argument("expected `s3_anonymous` or `s3_access_key`, got both");
  }
  if (!(*timeout_ > 0 && *timeout_ <= 1e6)) {
    fail_argument("expected `request_timeout` above 0 and up to 1e6, got {}", *timeout_);
  }
  if (*retries_ < 0) fail_argument("expected `request_retries` of 0 or more, got {}", *retries_);
  return {*endpoint_, *region_,    *access_key_, *secret_key_, *session_token_,
          *profile_,  *anonymous_, *ca_bundle_,  *timeout_,    *retries_};
}

}  // namespace feedline
