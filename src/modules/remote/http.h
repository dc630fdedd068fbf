// HTTP GET with retries, over connections that are kept.
#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "io/storage.h"

namespace feedline::remote {

struct Request {
  std::string url;
  std::map<std::string, std::string> headers;  ///< Names are in lower case.
  /// Its URL is sent as it is, and redirects are not followed.
  bool is_exact = false;
};

struct Response {
  long status = 0;
  std::map<std::string, std::string> headers;  ///< Names are in lower case.
  std::string error_body;                      ///< Its start, unless the status is a success.

  bool is_success() const { return status == 200 || status == 206; }
  /// Empty if there is none.
  std::string header(const std::string& name) const;
};

/// Takes the body of a successful response. It starts anew with each attempt.
struct Receiver {
  std::function<void(const Response&)> start;
  /// Returns whether it wants more.
  std::function<bool(std::string_view)> take;
};

/// The first of these variables that is set and not empty, or "".
std::string environment(std::initializer_list<const char*> names);

/// For any number of threads.
class HttpClient {
 public:
  explicit HttpClient(const StorageOptions& options);
  ~HttpClient();
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;

  /// Repeats the request, made afresh, while it fails for a passing reason. Returns the last
  /// response whatever its status, and throws if there is no whole one.
  Response get(const std::function<Request()>& make_request, const Receiver& receiver) const;

 private:
  void* take_handle() const;
  void return_handle(void* handle) const;

  double timeout_;
  int retries_;
  std::string ca_bundle_, ca_folder_;
  mutable std::mutex mutex_;
  mutable std::vector<void*> idle_;  // Each keeps its connections open.
  mutable pid_t process_;
};

}  // namespace feedline::remote
