#pragma once

#include <string>

namespace feedline {

/// As "major.minor.patch".
const char* version();

/// Loads a shared library, which registers its operators with `FEEDLINE_OPERATOR`. It stays loaded.
void load_plugin(const std::string& path);

}  // namespace feedline
