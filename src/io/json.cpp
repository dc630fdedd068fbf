#include "io/json.h"

#include <simdjson.h>

#include <bit>
#include <cmath>

#include "core/fail.h"
#include "core/limits.h"
#include "io/file.h"
#include "io/text.h"

namespace feedline {
namespace {

namespace dom = simdjson::dom;
using Opaque = std::array<uintptr_t, 2>;

dom::element element_of(Opaque handle) { return std::bit_cast<dom::element>(handle); }

// The parser keeps no positions, so they are found again in the text once something is wrong.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) {}

  // Empty at the end.
  std::string_view next() {
    start_ = std::min(text_.find_first_not_of(" \t\r\n", end_), text_.size());
    end_ = std::min(text_.find_first_of(" \t\r\n{}[]:,\"", start_), text_.size());
    const bool is_mark = end_ == start_ && end_ < text_.size();
    end_ += is_mark ? 1 : 0;
    if (is_mark && text_[start_] == '"') {
      while (end_ < text_.size() && text_[end_] != '"') end_ += text_[end_] == '\\' ? 2 : 1;
      end_ = std::min(end_ + 1, text_.size());
    }
    return text_.substr(start_, end_ - start_);
  }
  size_t offset() const { return start_; }

 private:
  std::string_view text_;
  size_t start_ = 0, end_ = 0;
};

std::string with_null_for_nan(std::string_view text) {
  std::string result;
  size_t copied = 0;
  Tokens tokens(text);
  for (std::string_view token; !(token = tokens.next()).empty();) {
    if (token != "NaN" && token != "Infinity" && token != "-Infinity") continue;
    result.append(text, copied, tokens.offset() - copied).append("null");
    copied = tokens.offset() + token.size();
  }
  return result.append(text, copied);
}

// Stops `tokens` at the first that is out of place, and says what belongs there.
std::string_view find_syntax_error(Tokens& tokens, std::string_view& token) {
  dom::parser parser;
  const auto is_scalar = [&] { return parser.parse(token.data(), token.size()).error() == 0; };
  std::string closers;
  token = tokens.next();
  while (true) {
    if (closers.ends_with('}')) {
      if (!token.starts_with('"') || !is_scalar()) return "a name in double quotes";
      token = tokens.next();
      if (token != ":") return "a colon";
      token = tokens.next();
    }
    if (token == "{" || token == "[") {
      closers += token == "{" ? '}' : ']';
      token = tokens.next();
      if (!token.starts_with(closers.back())) continue;
      closers.pop_back();
    } else if (!is_scalar()) {
      return "a JSON value";
    }
    while (token = tokens.next(), !closers.empty() && token.starts_with(closers.back())) {
      closers.pop_back();
    }
    if (closers.empty()) return token.empty() ? "" : "the end of the JSON text";
    if (token != ",") return closers.back() == '}' ? "a comma or }" : "a comma or ]";
    token = tokens.next();
  }
}

// Finds the path to `wanted`, and how many names and values come before it.
bool find_element(dom::element element, Opaque wanted, std::string& path, size_t& before) {
  if (std::bit_cast<Opaque>(element) == wanted) return true;
  ++before;
  if (element.is_array()) {
    size_t index = 0;
    for (const dom::element item : dom::array(element)) {
      if (find_element(item, wanted, path, before)) {
        path.insert(0, fmt::format("[{}]", index));
        return true;
      }
      ++index;
    }
  } else if (element.is_object()) {
    for (const dom::key_value_pair member : dom::object(element)) {
      if (find_element(member.value, wanted, path, ++before)) {
        path.insert(0, fmt::format(".{}", member.key));
        return true;
      }
    }
  }
  return false;
}

}  // namespace

struct JsonDocument::Parsed {
  dom::document document;
};

JsonDocument::JsonDocument(std::string bytes, std::string name)
    : name_(std::move(name)), parsed_(std::make_unique<Parsed>()) {
  dom::parser parser;
  const int64_t deepest = limit_of(Limit::nesting);
  if (parser.allocate(0, deepest + 1) != simdjson::SUCCESS) throw std::bad_alloc();
  const auto parse = [&] {
    text_.reserve(text_.size() + simdjson::SIMDJSON_PADDING);
    return parser.parse_into_document(parsed_->document, text_.data(), text_.size(), false).error();
  };
  try {
    text_ = to_utf8(std::move(bytes));
    if (parse() == simdjson::SUCCESS) return;
    check_utf8(text_);
  } catch (const Error& error) {
    if (name_.empty()) throw;
    fail(error.kind(), "in \"{}\": {}", name_, error.what());
  }
  text_ = with_null_for_nan(text_);
  const simdjson::error_code code = parse();
  if (code == simdjson::SUCCESS) return;
  if (code == simdjson::MEMALLOC) throw std::bad_alloc();
  if (code == simdjson::DEPTH_ERROR) {
    fail_data("expected JSON that is nested at most {} deep{}, got more; {}", deepest,
              name_.empty() ? "" : fmt::format(" in \"{}\"", name_), how_to_raise(Limit::nesting));
  }
  Tokens tokens(text_);
  std::string_view token;
  const std::string_view expected = find_syntax_error(tokens, token);
  if (expected.empty()) {
    fail_data("cannot read the JSON {}: {}", place(0), simdjson::error_message(code));
  }
  fail_data("expected {} {}, got {}", expected, place(tokens.offset()),
            token.empty() ? "the end of the file" : excerpt(take_line(token)));
}

JsonDocument::~JsonDocument() = default;

JsonDocument JsonDocument::read(const std::string& path, const StorageOptions& storage) {
  return JsonDocument(read_whole(path, storage), without_secrets(path));
}

Json JsonDocument::root() const { return {this, std::bit_cast<Opaque>(parsed_->document.root())}; }

std::string JsonDocument::place(size_t offset) const {
  const std::string line = fmt::format("on line {}", line_at(text_, offset));
  return name_.empty() ? line : fmt::format("{} of \"{}\"", line, name_);
}

Json::Kind Json::kind() const {
  switch (element_of(handle_).type()) {
    case dom::element_type::ARRAY:
      return Kind::array;
    case dom::element_type::OBJECT:
      return Kind::object;
    case dom::element_type::INT64:
      return Kind::integer;
    case dom::element_type::UINT64:
    case dom::element_type::DOUBLE:
      return Kind::real;
    case dom::element_type::STRING:
      return Kind::string;
    case dom::element_type::BOOL:
      return Kind::boolean;
    default:
      return Kind::null;
  }
}

bool Json::boolean() const {
  if (kind() == Kind::boolean) return element_of(handle_).get_bool().value_unsafe();
  if (!is_number() || (number() != 0 && number() != 1)) fail_expected("true or false");
  return number() == 1;
}

int64_t Json::integer() const {
  if (int64_t whole = 0; element_of(handle_).get(whole) == simdjson::SUCCESS) return whole;
  if (!is_number() || number() != std::trunc(number()) || std::abs(number()) >= 0x1p63) {
    fail_expected("a whole number");
  }
  return static_cast<int64_t>(number());
}

double Json::number() const {
  double value = 0;
  if (element_of(handle_).get(value) != simdjson::SUCCESS) fail_expected("a number");
  return value;
}

std::string_view Json::string() const {
  std::string_view value;
  if (element_of(handle_).get(value) != simdjson::SUCCESS) fail_expected("a string");
  return value;
}

std::optional<Json> Json::find(std::string_view key) const {
  if (!is_object()) fail_expected("an object");
  dom::element member;
  if (element_of(handle_).at_key(key).get(member) != simdjson::SUCCESS) return std::nullopt;
  return Json(document_, std::bit_cast<Opaque>(member));
}

Json Json::operator[](std::string_view key) const {
  const std::optional<Json> member = find(key);
  if (!member) fail_expected(fmt::format("an object with \"{}\"", key));
  return *member;
}

Json::Iterator Json::begin() const {
  if (!is_array()) fail_expected("a list");
  return {document_, std::bit_cast<Opaque>(dom::array(element_of(handle_)).begin())};
}

Json::Iterator Json::end() const {
  if (!is_array()) fail_expected("a list");
  return {document_, std::bit_cast<Opaque>(dom::array(element_of(handle_)).end())};
}

size_t Json::size() const {
  if (!is_array()) fail_expected("a list");
  constexpr size_t kMostCounted = 0xffffff;  // By the parser.
  size_t count = dom::array(element_of(handle_)).size();
  if (count < kMostCounted) return count;
  count = 0;
  for (Iterator item = begin(), last = end(); item != last; ++item) ++count;
  return count;
}

Json Json::Iterator::operator*() const {
  return {document_, std::bit_cast<Opaque>(*std::bit_cast<dom::array::iterator>(handle_))};
}

Json::Iterator& Json::Iterator::operator++() {
  handle_ = std::bit_cast<Opaque>(++std::bit_cast<dom::array::iterator>(handle_));
  return *this;
}

std::string Json::dump() const { return simdjson::minify(element_of(handle_)); }

void Json::fail_expected(std::string_view what) const {
  std::string path;
  size_t before = 0;
  find_element(document_->parsed_->document.root(), handle_, path, before);
  if (!path.empty()) path = " at " + path.substr(path.starts_with('.') ? 1 : 0);
  Tokens tokens(document_->text_);
  for (size_t seen = 0; seen <= before;) seen += tokens.next().find_first_of("}]:,") != 0;
  constexpr size_t kMostShown = 80;
  std::string found = dump();
  if (found.size() > kMostShown) found = found.substr(0, kMostShown) + "...";
  fail_data("expected {}{} {}, got {}", what, path, document_->place(tokens.offset()), found);
}

}  // namespace feedline
