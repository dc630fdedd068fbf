#include "feedline/schema.h"

namespace feedline {

Schema::Schema(std::string_view name, std::string_view doc) : name(name), doc(doc) {}
Schema::Schema(const Schema&) = default;
Schema& Schema::operator=(const Schema&) = default;
Schema::~Schema() = default;

Schema& Schema::inputs(int least, int most, std::initializer_list<InputUse> uses) {
  input_uses = uses;
  return set(min_inputs, least).set(max_inputs, most);
}

}  // namespace feedline
