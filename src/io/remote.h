// What the remote storage module gives `Folder` and `File`. Any thread may call any method.
#pragma once

#include "core/module.h"
#include "io/file.h"

namespace feedline {

class RemoteObject {
 public:
  virtual ~RemoteObject() = default;
  virtual int64_t size() const = 0;
  /// The range lies inside the object. Throws if that has changed since it was opened.
  virtual void read(int64_t offset, std::span<std::byte> to) const = 0;
};

class RemoteStore {
 public:
  virtual ~RemoteStore() = default;
  virtual std::unique_ptr<RemoteObject> open(const std::string& path, ByteRange first) const = 0;
  /// `folder` ends with a slash.
  virtual Listing list(const std::string& folder) const = 0;
};

class RemoteStorage {
 public:
  static constexpr Module kModule{"remote", "reading s3:// and https:// paths",
                                  "libcurl and OpenSSL", "libcurl4-openssl-dev libssl-dev"};
  virtual ~RemoteStorage() = default;
  virtual std::unique_ptr<RemoteStore> s3(const StorageOptions& options) const = 0;
  virtual std::unique_ptr<RemoteStore> web(const StorageOptions& options) const = 0;
};

}  // namespace feedline
