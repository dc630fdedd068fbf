#include "core/module.h"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <filesystem>
#include <system_error>
#include <thread>

#include "core/exhaustion.h"
#include "core/fail.h"

namespace feedline {
namespace {

std::filesystem::path find_own_folder() {
  Dl_info info{};
  if (dladdr(reinterpret_cast<void*>(&find_own_folder), &info) == 0) return {};
  std::error_code ignored;
  return std::filesystem::absolute(info.dli_fname, ignored).parent_path();
}

// Found as the library loads, since its path may be relative to a folder that is later left.
const std::filesystem::path kOwnFolder = find_own_folder();

// A child that was forked in the middle of a load would wait for ever to use that module. The fork
// waits only so long, since a library may need the C library's lock on fork handlers to load.
std::atomic<int> modules_loading = [] {
  const auto await_loads = [] {
    constexpr int kMostMilliseconds = 5000;
    for (int i = 0; i < kMostMilliseconds && modules_loading > 0; ++i) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  pthread_atfork(await_loads, nullptr, [] { modules_loading = 0; });
  return 0;
}();

[[noreturn]] void fail_to_load(const Module& module, const std::string& reason) {
  const std::string action = fmt::format("load {}", module.library);
  for (const int code : {EMFILE, ENFILE, ENOMEM}) {
    if (reason.ends_with(std::generic_category().message(code))) fail_system(action, code);
  }
  if (reason.find(" map ") != std::string::npos) {  // As in "failed to map segment".
    fail(ErrorKind::out_of_memory, "cannot {}: {}", action, reason);
  }
  check_spare_descriptors(action);
  fail_argument("{} needs {}, which cannot be loaded ({}); on Debian and Ubuntu: apt install {}",
                module.purpose, module.library, reason, module.debian_packages);
}

}  // namespace

void* load_module_object(const Module& module) {
  const std::filesystem::path path = kOwnFolder / fmt::format("libfeedline_{}.so", module.name);
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    fail_argument(
        "{} needs the module {}, which this feedline was built without; install {} (on Debian and "
        "Ubuntu: apt install {}) and build feedline again",
        module.purpose, path.string(), module.library, module.debian_packages);
  }
  ++modules_loading;
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry = handle != nullptr ? dlsym(handle, "feedline_module_object") : nullptr;
  --modules_loading;
  if (entry == nullptr) fail_to_load(module, dlerror());
  return reinterpret_cast<void* (*)()>(entry)();
}

}  // namespace feedline
