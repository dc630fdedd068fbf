#include "feedline/library.h"

#include <dlfcn.h>

#include <filesystem>

#include "core/fail.h"
#include "graph/registry.h"

namespace feedline {

const char* version() { return FEEDLINE_VERSION; }

void load_plugin(const std::string& path) {
  // dlopen would look for a bare name on the search path, and not in the current folder.
  std::error_code ignored;
  const bool is_here =
      path.find('/') == std::string::npos && std::filesystem::exists(path, ignored);
  if (dlopen((is_here ? "./" + path : path).c_str(), RTLD_NOW | RTLD_LOCAL) == nullptr) {
    const std::string_view reason = dlerror();
    if (reason.find("`feedline_cxx_") != std::string_view::npos) {
      fail_argument("expected the plugin \"{}\" to be built for feedline {}; build it again ({})",
                    path, version(), reason);
    }
    fail_argument("cannot load the plugin \"{}\": {}", path, reason);
  }
  for (const std::string& name : take_refused_registrations()) {
    fail_argument("expected new operators in the plugin \"{}\", but `{}` already exists", path,
                  name);
  }
}

}  // namespace feedline
