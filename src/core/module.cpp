#include "core/module.h"

#include <dlfcn.h>

#include <filesystem>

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

}  // namespace

void* load_module_object(const Module& module) {
  const std::filesystem::path path = kOwnFolder / fmt::format("libfeedline_{}.so", module.name);
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    fail_argument(
        "{} needs the module {}, which this feedline was built without; install {} (on Debian and "
        "Ubuntu: apt install {}) and build feedline again",
        module.purpose, path.string(), module.library, module.debian_packages);
  }
  void* const handle = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry = handle != nullptr ? dlsym(handle, "feedline_module_object") : nullptr;
  if (entry == nullptr) {
    fail_argument("{} needs {}, which cannot be loaded ({}); on Debian and Ubuntu: apt install {}",
                  module.purpose, module.library, dlerror(), module.debian_packages);
  }
  return reinterpret_cast<void* (*)()>(entry)();
}

}  // namespace feedline
