#pragma once

#include "io/remote.h"
#include "modules/remote/http.h"

namespace feedline::remote {

/// A store whose objects are read with ranged GET requests.
class HttpStore : public RemoteStore {
 public:
  using Headers = std::map<std::string, std::string>;

  std::unique_ptr<RemoteObject> open(const std::string& path, ByteRange first) const final;

  virtual Response get(const std::string& path, const Headers& headers,
                       const Receiver& receiver) const = 0;
  /// Throws, with what the server said.
  [[noreturn]] virtual void fail_with(const Response& response) const = 0;
};

std::unique_ptr<RemoteStore> make_web_store(const StorageOptions& options);
std::unique_ptr<RemoteStore> make_s3_store(const StorageOptions& options);

}  // namespace feedline::remote
