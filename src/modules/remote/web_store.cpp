#include <cctype>

#include "core/fail.h"
#include "modules/remote/http_store.h"

namespace feedline::remote {
namespace {

// A URL stays as typed, apart from what cannot be sent, such as spaces, accents and a lone %.
std::string sendable(std::string_view url) {
  const size_t path = std::min(url.find('/', url.find("//") + 2), url.size());
  std::string result(url.substr(0, path));
  const auto is_hex = [&](size_t at) {
    return at < url.size() && std::isxdigit(static_cast<uint8_t>(url[at])) != 0;
  };
  for (size_t at = path; at < url.size(); ++at) {
    const bool is_escape = url[at] == '%' && is_hex(at + 1) && is_hex(at + 2);
    result += is_escape ? "%" : percent_encoded(url.substr(at, 1), "/?:@!$&'()*+,;=[]");
  }
  return result;
}

class WebStore final : public HttpStore {
 public:
  explicit WebStore(const StorageOptions& options) : client_(options) {}

  Response get(const std::string& path, const Headers& headers,
               const Receiver& receiver) const override {
    return client_.get([&] { return Request{sendable(path), headers}; }, receiver);
  }

  [[noreturn]] void fail_with(const Response& response) const override {
    fail_data("expected the file, got HTTP status {}{}", response.status,
              response.status == 404 ? " (not found)" : "");
  }

  Listing list(const std::string&) const override {
    fail_argument("a web server has no listings; name the files with `file_list` or `files`");
  }

 private:
  HttpClient client_;
};

}  // namespace

std::unique_ptr<RemoteStore> make_web_store(const StorageOptions& options) {
  return std::make_unique<WebStore>(options);
}

}  // namespace feedline::remote
