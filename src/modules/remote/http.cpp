#include "modules/remote/http.h"

#include <curl/curl.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <random>
#include <utility>

#include "core/cancellation.h"
#include "core/exhaustion.h"
#include "core/fail.h"
#include "io/text.h"

namespace feedline::remote {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// libcurl's own choice is that of the system that built it, which a wheel has left.
std::string find_ca_bundle() {
  std::string named = environment({"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"});
  if (!named.empty()) return named;
  for (const char* path : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (access(path, R_OK) == 0) return path;
  }
  return {};
}

bool is_passing(CURLcode code) {
  constexpr CURLcode kPassing[] = {
      CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_CONNECT, CURLE_OPERATION_TIMEDOUT,
      CURLE_SSL_CONNECT_ERROR,    CURLE_GOT_NOTHING,     CURLE_SEND_ERROR,
      CURLE_RECV_ERROR,           CURLE_PARTIAL_FILE,    CURLE_HTTP2,
      CURLE_HTTP2_STREAM};
  return std::ranges::find(kPassing, code) != std::end(kPassing);
}

bool is_passing(const Response& response) {
  return response.status == 408 || response.status == 429 ||
         (response.status >= 500 && response.status != 501);
}

// Random, so that the requests which failed together do not return together.
Seconds pause_after(int attempt, const Response& response, double longest) {
  thread_local std::minstd_rand random(std::random_device{}());
  const double share = std::uniform_real_distribution(0.5, 1.0)(random);
  const std::string header = response.header("retry-after");
  int asked = 0;
  std::from_chars(header.data(), header.data() + header.size(), asked);
  return Seconds(std::min(std::max<double>(share * std::ldexp(0.1, attempt), asked), longest));
}

// One attempt.
class Transfer {
 public:
  Transfer(CURL* handle, const Receiver& receiver, double timeout)
      : handle_(handle), receiver_(receiver), timeout_(timeout) {}

  CURLcode perform(const Request& request) {
    std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
    for (const auto& [name, value] : request.headers) {
      headers.reset(
          curl_slist_append(headers.release(), fmt::format("{}: {}", name, value).c_str()));
    }
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_HTTPHEADER, headers.get());
    set(CURLOPT_PATH_AS_IS, long{request.is_exact});
    set(CURLOPT_FOLLOWLOCATION, long{!request.is_exact});
    set(CURLOPT_MAXREDIRS, 10L);
    const bool is_secure = request.url.starts_with("https://");
#if LIBCURL_VERSION_NUM >= 0x075500
    set(CURLOPT_REDIR_PROTOCOLS_STR, is_secure ? "https" : "http,https");
#else
    set(CURLOPT_REDIR_PROTOCOLS, long{CURLPROTO_HTTPS | (is_secure ? 0 : CURLPROTO_HTTP)});
#endif
    set(CURLOPT_USERAGENT, "feedline");
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_TCP_KEEPALIVE, 1L);
    set(CURLOPT_BUFFERSIZE, 256L << 10);
    set(CURLOPT_CONNECTTIMEOUT_MS, static_cast<long>(std::ceil(timeout_ * 1000)));
    set(CURLOPT_NOPROGRESS, 0L);
    set(CURLOPT_XFERINFOFUNCTION, on_progress);
    set(CURLOPT_HEADERFUNCTION, on_data<&Transfer::take_header>);
    set(CURLOPT_WRITEFUNCTION, on_data<&Transfer::take_body>);
    for (const CURLoption data : {CURLOPT_XFERINFODATA, CURLOPT_HEADERDATA, CURLOPT_WRITEDATA}) {
      set(data, this);
    }
    errno = 0;
    const CURLcode code = curl_easy_perform(handle_);
    if (thrown_) std::rethrow_exception(thrown_);
    throw_if_cancelled();
    // It has this code for an overlong header too.
    if (code == CURLE_OUT_OF_MEMORY) check_allocations();
    if (code == CURLE_ABORTED_BY_CALLBACK) return CURLE_OPERATION_TIMEDOUT;
    if (code != CURLE_OK && !has_enough_) return code;
    start();  // The body may be empty.
    return CURLE_OK;
  }

  template <class T>
  void set(CURLoption option, T value) {
    curl_easy_setopt(handle_, option, value);
  }

  Response response;

 private:
  template <bool (Transfer::*Take)(std::string_view)>
  static size_t on_data(char* data, size_t, size_t size, void* transfer) {
    Transfer& self = *static_cast<Transfer*>(transfer);
    try {
      self.has_enough_ = !(self.*Take)({data, size});
      return self.has_enough_ ? 0 : size;
    } catch (...) {
      self.thrown_ = std::current_exception();
      return 0;
    }
  }

  // A trickle of bytes is no progress.
  static int on_progress(void* transfer, curl_off_t, curl_off_t received, curl_off_t, curl_off_t) {
    constexpr curl_off_t kLeastProgress = 1024;
    Transfer& self = *static_cast<Transfer*>(transfer);
    if (received >= self.progress_ + kLeastProgress) {
      self.progress_ = received;
      self.progress_time_ = Clock::now();
    }
    return is_cancelled() || Clock::now() - self.progress_time_ > Seconds(self.timeout_) ? 1 : 0;
  }

  bool take_header(std::string_view line) {
    if (line.starts_with("HTTP/")) {
      response.headers.clear();  // Those of a redirect or a proxy.
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      response.headers[lower_case(line.substr(0, colon))] = stripped(line.substr(colon + 1));
    }
    return true;
  }

  bool take_body(std::string_view bytes) {
    constexpr size_t kLongestError = 1 << 16;
    start();
    if (response.is_success()) return receiver_.take(bytes);
    response.error_body += bytes;
    return response.error_body.size() < kLongestError;
  }

  void start() {
    if (response.status != 0) return;
    curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &response.status);
    if (response.is_success()) receiver_.start(response);
  }

  CURL* handle_;
  const Receiver& receiver_;
  double timeout_;
  curl_off_t progress_ = 0;
  Clock::time_point progress_time_ = Clock::now();
  bool has_enough_ = false;
  std::exception_ptr thrown_;
};

}  // namespace

std::string environment(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const char* value = std::getenv(name); value != nullptr && *value != '\0') return value;
  }
  return {};
}

std::string Response::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

HttpClient::HttpClient(const StorageOptions& options)
    : timeout_(options.timeout),
      retries_(options.retries),
      ca_bundle_(options.ca_bundle.empty() ? find_ca_bundle() : options.ca_bundle),
      ca_folder_(options.ca_bundle.empty() ? environment({"SSL_CERT_DIR"}) : ""),
      process_(getpid()) {
  static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  if (kStarted != CURLE_OK) {
    fail(ErrorKind::internal, "cannot start libcurl: {}", curl_easy_strerror(kStarted));
  }
}

HttpClient::~HttpClient() {
  if (process_ == getpid()) std::ranges::for_each(idle_, curl_easy_cleanup);
}

void* HttpClient::take_handle() const {
  const std::lock_guard lock(mutex_);
  // After a fork, the connections are the parent's to use and to close.
  if (std::exchange(process_, getpid()) != getpid()) idle_.clear();
  CURL* handle = idle_.empty() ? curl_easy_init() : idle_.back();
  if (handle == nullptr) throw std::bad_alloc();
  if (!idle_.empty()) idle_.pop_back();
  return handle;
}

void HttpClient::return_handle(void* handle) const {
  curl_easy_reset(handle);
  const std::lock_guard lock(mutex_);
  idle_.push_back(handle);
}

Response HttpClient::get(const std::function<Request()>& make_request,
                         const Receiver& receiver) const {
  const auto give_back = [this](CURL* handle) { return_handle(handle); };
  const std::unique_ptr<CURL, decltype(give_back)> handle(take_handle(), give_back);
  for (int attempt = 0;; ++attempt) {
    Transfer transfer(handle.get(), receiver, timeout_);
    if (!ca_bundle_.empty()) transfer.set(CURLOPT_CAINFO, ca_bundle_.c_str());
    if (!ca_folder_.empty()) transfer.set(CURLOPT_CAPATH, ca_folder_.c_str());
    const Request request = make_request();
    const CURLcode code = transfer.perform(request);
    const bool may_pass = code == CURLE_OK ? is_passing(transfer.response) : is_passing(code);
    if (may_pass && attempt < retries_) {
      sleep_cancellably(pause_after(attempt, transfer.response, timeout_));
      continue;
    }
    if (code == CURLE_OK) return std::move(transfer.response);
    check_spare_descriptors("connect");
    const std::string url = without_secrets(request.url);
    const bool is_about_trust =
        code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE;
    fail_data("cannot read from {} in {} attempt{}: {}{}",
              url.substr(0, url.find('/', url.find("//") + 2)), attempt + 1, attempt > 0 ? "s" : "",
              curl_easy_strerror(code),
              is_about_trust ? fmt::format(" (`ca_bundle` is \"{}\")", ca_bundle_) : "");
  }
}

}  // namespace feedline::remote
