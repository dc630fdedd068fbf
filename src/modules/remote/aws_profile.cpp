#include "modules/remote/aws_profile.h"

#include "io/text.h"

namespace feedline::remote {

bool add_profile(std::string_view text, std::string_view profile, ProfileSettings& settings) {
  bool exists = false, is_inside = false;
  while (!text.empty()) {
    const std::string_view line = stripped(take_line(text));
    if (line.starts_with('[')) {
      std::string_view name = stripped(line.substr(1, line.find(']') - 1));
      if (name.starts_with("profile ")) name = stripped(name.substr(name.find(' ')));
      is_inside = name == profile;
      exists |= is_inside;
    } else if (const size_t equals = line.find('='); is_inside && equals != line.npos) {
      settings.emplace(lower_case(stripped(line.substr(0, equals))),
                       stripped(line.substr(equals + 1)));
    }
  }
  return exists;
}

}  // namespace feedline::remote
