#include "io/class_names.h"

#include <algorithm>
#include <map>

#include "core/fail.h"
#include "io/list_format.h"
#include "io/text.h"

namespace feedline {
namespace {

constexpr std::string_view kRemedy = "if that is meant, list the classes in `class_names`";

std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  for (size_t start = 0; (start = name.find_first_not_of(" ,", start)) != name.npos;) {
    start += words.emplace_back(name.substr(start, name.find_first_of(" ,", start) - start)).size();
  }
  return words;
}

}  // namespace

ClassNames::ClassNames(const std::vector<std::string>& given, bool is_declared)
    : is_given_(!given.empty()), is_declared_(is_declared) {
  for (const std::string& name : given) {
    if (!places_.emplace(name, places_.size()).second) {
      fail_argument("expected different `class_names`, got {} twice", excerpt(name));
    }
  }
}

void ClassNames::add(std::string_view name) {
  auto found = places_.find(key_.assign(name));
  if (found == places_.end()) {
    check_new(name);
    found = places_.emplace(name, places_.size()).first;
  }
  entries_.push_back(found->second);
}

void ClassNames::check_new(std::string_view name) const {
  if (is_given_) fail_data("expected one of `class_names` as the label");
  if (parse_number(name)) fail_data("expected another class name; {}", kRemedy);
  if (name.starts_with('[') || name.find_first_of("|;\t") != name.npos) {
    fail_data("expected numbers or one class name; {}", kRemedy);
  }
  if (!is_declared_ && has_suffix(name)) {
    fail_data("expected a label that is not named like a file; {}", kRemedy);
  }
}

void ClassNames::check_together() const {
  constexpr size_t kMostWithoutRepeat = 100;
  if (!is_declared_ && entries_.size() > kMostWithoutRepeat && places_.size() == entries_.size()) {
    fail_data(
        "expected labels, got another text on every line; if they are classes, name their column "
        "\"label\", and to do without labels, give `label_columns=[]`");
  }
  std::unordered_map<std::string, std::string_view> spellings;
  const auto is_class = [&](const std::string& word) { return places_.contains(word); };
  for (const auto& [name, place] : places_) {
    const auto line_up = [&](std::string_view other) {
      return fmt::format("{} and {}", excerpt(std::min<std::string_view>(name, other)),
                         excerpt(std::max<std::string_view>(name, other)));
    };
    if (const auto [other, is_new] = spellings.emplace(lower_case(name), name); !is_new) {
      fail_data("expected one spelling of each class, got {}; {}", line_up(other->second), kRemedy);
    }
    if (const auto words = words_of(name);
        words.size() > 1 && std::ranges::all_of(words, is_class)) {
      fail_data("expected one class for each file, got {}; {}", excerpt(name), kRemedy);
    }
  }
}

Labels ClassNames::number() const {
  if (!is_given_) check_together();
  std::vector<int64_t> numbers(places_.size());
  int64_t rank = 0;
  for (const auto& [name, place] : std::map(places_.begin(), places_.end())) {
    numbers[place] = is_given_ ? place : rank++;
  }
  Labels labels(std::ssize(entries_));
  for (const int32_t place : entries_) {
    const Number label(numbers[place]);
    labels.add({&label, 1});
  }
  return labels;
}

}  // namespace feedline
