#include "modules/remote/http_store.h"

namespace feedline::remote {

class CurlStorage final : public RemoteStorage {
 public:
  std::unique_ptr<RemoteStore> s3(const StorageOptions& options) const override {
    return make_s3_store(options);
  }
  std::unique_ptr<RemoteStore> web(const StorageOptions& options) const override {
    return make_web_store(options);
  }
};

FEEDLINE_MODULE(RemoteStorage, CurlStorage);

}  // namespace feedline::remote
