// The format of AWS's shared files, `credentials` and `config`.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace feedline::remote {

/// Names are in lower case.
using ProfileSettings = std::map<std::string, std::string>;

/// Adds what `settings` lacks from a profile in a file's text. Returns whether the profile is
/// there.
bool add_profile(std::string_view text, std::string_view profile, ProfileSettings& settings);

}  // namespace feedline::remote
