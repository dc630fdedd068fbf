#include <algorithm>
#include <charconv>
#include <cstring>
#include <optional>
#include <utility>

#include "core/fail.h"
#include "io/class_names.h"
#include "io/file_index.h"
#include "io/list_format.h"
#include "io/text.h"

namespace feedline {
namespace {

constexpr size_t kNone = std::string_view::npos;

size_t find_last(std::string_view text, char wanted) {
  const void* const found = memrchr(text.data(), wanted, text.size());
  return found == nullptr ? kNone : static_cast<const char*>(found) - text.data();
}

int64_t count_line_feeds(std::string_view text) {
  int64_t count = 0;
  for (size_t at = 0; (at = text.find('\n', at)) != kNone; ++at) ++count;
  return count;
}

// What macOS leaves beside files, and `find` then lists.
bool is_litter(std::string_view path) {
  const std::string_view name = path.substr(find_last(path, '/') + 1);
  return name.starts_with("._") || name == ".DS_Store";
}

// The names move to the front of the text that they are read from, so a list takes no more memory
// than its file.
class ListParser {
 public:
  ListParser(std::string text, const ListColumns& columns)
      : text_(std::move(text)),
        rest_(text_),
        format_(find_list_format(text_, columns)),
        wants_labels_(columns.has_labels()),
        labels_(count_line_feeds(text_)) {
    if (!columns.class_names.empty()) classes_.emplace(columns.class_names, true);
  }

  FileIndex parse(std::string root) && {
    for (; line_ <= format_.header_lines; ++line_) take_line(rest_);
    int64_t entries = 0;
    const bool may_be_simple =
        wants_labels_ && format_.path_column == 0 &&
        (format_.column_count == 0 || format_.label_columns == std::vector<size_t>{1});
    while (!rest_.empty()) {
      entries += (may_be_simple && !classes_ && take_simple_entry()) || take_entry();
    }
    if (entries == 0) fail_data("expected it to list files, got no entries");
    if (classes_) labels_ = classes_->number();
    text_.resize(names_end_);
    constexpr size_t kMostWasted = 12;  // For each entry; it is not worth a copy of all names.
    if (text_.capacity() - names_end_ > kMostWasted * entries) text_.shrink_to_fit();
    // A list that was made on Windows.
    if (text_.find('/') == kNone) std::ranges::replace(text_, '\\', '/');
    return FileIndex(std::move(root), std::move(text_), std::move(labels_));
  }

 private:
  // A shortcut for the usual line: a path without blanks, one separator and a whole number.
  bool take_simple_entry() {
    const char stops[] = {' ', '\t', '\n', '\v', '\f', '\r', '"', format_.delimiter, '\0'};
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the whole text ends with a null.
    const std::string_view path = rest_.substr(0, std::strcspn(rest_.data(), stops));
    const char* const gap = path.data() + path.size();
    const char* const text_end = rest_.data() + rest_.size();
    const bool is_parted =
        format_.delimiter == 0 ? *gap == ' ' || *gap == '\t' : *gap == format_.delimiter;
    if (!is_parted || path.empty() || path == "#") return false;
    int64_t label = 0;
    auto [end, error] = std::from_chars(gap + 1, text_end, label);
    if (*end == '\r') ++end;
    if (error != std::errc{} || *end != '\n' || is_litter(path)) return false;
    rest_ = {end + 1, text_end};
    ++line_;
    const Number number(label);
    labels_.add({&number, 1});
    keep_name({path});
    return true;
  }

  // Returns whether the line held an entry.
  bool take_entry() {
    const std::string_view row = rest_, whole_line = take_line(rest_), line = stripped(whole_line);
    if (holds_no_entry(line)) {
      ++line_;
      return false;
    }
    int lines = 1;
    Cell path;
    numbers_.clear();
    class_name_ = {};
    try {
      if (format_.delimiter == 0) {
        path = read_words(line);
      } else if (line.find('"') == kNone) {
        split_plain_row(whole_line, format_.delimiter, cells_);
        path = read_cells();
      } else {
        rest_ = row;
        lines = take_row(rest_, format_.delimiter, cells_);
        path = read_cells();
      }
      if (wants_labels_ && !is_litter(path.text)) keep_labels();
    } catch (const Error& error) {
      const std::string_view expected = error.what();
      const size_t advice = std::min(expected.find(';'), expected.size());
      fail_data("{} on line {}, got {}{}", expected.substr(0, advice), line_,
                excerpt(without_secrets(line)), expected.substr(advice));
    }
    line_ += lines;
    if (is_litter(path.text)) return false;
    keep_name(path);
    return true;
  }

  // The first entry decides whether labels are numbers or names.
  void keep_labels() {
    if (class_name_.empty()) return labels_.add(numbers_);
    if (!classes_) classes_.emplace(std::vector<std::string>(), format_.declares_labels);
    classes_->add(class_name_);
  }

  bool may_name_class() const { return classes_ || labels_.entry_count() == 0; }

  Cell read_cells() {
    const size_t count = format_.column_count;
    if (count > 0 && cells_.size() > count) {
      fail_data("expected {} cells; put quotes around one that holds a \"{}\"", count,
                format_.delimiter);
    }
    cells_.resize(std::max({cells_.size(), count, size_t{2}}));
    if (cells_[format_.path_column].text.empty()) fail_data("expected a path");
    for (const size_t column : format_.label_columns) read_labels(cells_[column].text);
    for (size_t column = 0; count == 0 && wants_labels_ && column < cells_.size(); ++column) {
      if (column != format_.path_column) read_labels(cells_[column].text);
    }
    return cells_[format_.path_column];
  }

  // Commas part numbers only within brackets: 1,5 could be one number or two.
  void read_labels(std::string_view text) {
    if (text.empty()) fail_data("expected a path and a label");
    const bool is_first = numbers_.empty() && class_name_.empty();
    if (!class_name_.empty()) fail_data("expected numbers, or one class name, as the labels");
    if (!classes_) {
      const std::string_view word = parse_numbers(text, text.starts_with('[') ? "," : "", numbers_);
      if (word.empty()) return;
      if (!is_first || !may_name_class() || parse_numbers(text, ",", numbers_).empty()) {
        fail_label(word);
      }
    }
    class_name_ = text;
  }

  [[noreturn]] void fail_label(std::string_view word) {
    if (word.find(',') != kNone && parse_numbers(word, ",", numbers_).empty()) {
      fail_data("expected labels without commas; write a fraction as 1.5, and two labels as 1 5");
    }
    fail_data("expected a path and a number as its label{}",
              may_name_class() ? "; for a class name, put one tab or comma between the two"
                               : "; if the numbers before it are names, list all in `class_names`");
  }

  Cell read_words(std::string_view line) {
    if (const size_t quote = line.starts_with('"') ? find_last(line, '"') : 0; quote > 1) {
      if (wants_labels_) read_labels(stripped(line.substr(quote + 1)));
      return {line.substr(1, quote - 1), true};
    }
    if (!wants_labels_) return {line};
    const size_t gap = line.ends_with(']') ? find_last(line, '[') : line.find('\t');
    if (gap == kNone || gap == 0) return read_last_words(line);
    read_labels(stripped(line.substr(gap)));
    return {stripped(line.substr(0, gap))};
  }

  // Labels are the last words, so a path may hold spaces.
  Cell read_last_words(std::string_view path) {
    if (const size_t gap = find_last(path, ' ');
        gap != kNone && may_name_class() && has_suffix(stripped(path.substr(0, gap))) &&
        (classes_ || !parse_number(path.substr(gap + 1)))) {
      read_labels(path.substr(gap + 1));
      return {stripped(path.substr(0, gap))};
    }
    for (size_t gap = 0; (gap = find_last(path, ' ')) != kNone;) {
      const std::optional<Number> number = parse_number(path.substr(gap + 1));
      if (!number && numbers_.empty()) fail_label(path.substr(gap + 1));
      if (!number) break;
      numbers_.push_back(*number);
      path = stripped(path.substr(0, gap));
    }
    if (numbers_.empty()) fail_data("expected a path and a label");
    if (classes_ || (numbers_.size() > 1 && !has_suffix(path))) {
      fail_data("expected to see where the path ends; put a tab after it, or quotes around it");
    }
    std::ranges::reverse(numbers_);
    return {path};
  }

  void keep_name(const Cell& path) {
    char* const name = text_.data() + names_end_;
    size_t size = path.text.size();
    std::memmove(name, path.text.data(), size);
    if (path.is_quoted) {
      const size_t doubled = std::exchange(size, 0);
      for (size_t at = 0; at < doubled; at += name[size++] == '"' ? 2 : 1) name[size] = name[at];
    }
    name[size] = '\0';
    names_end_ += size + 1;
  }

  std::string text_;  // Ends with a line end, whose place the last name's zero may take.
  std::string_view rest_;
  ListFormat format_;
  bool wants_labels_;
  Labels labels_;
  int64_t line_ = 1;
  size_t names_end_ = 0;
  std::vector<Cell> cells_;
  std::vector<Number> numbers_;
  std::string_view class_name_;  // In place of `numbers_`.
  std::optional<ClassNames> classes_;
};

}  // namespace

FileIndex index_file_list(const std::string& list_path, std::string root,
                          const ListColumns& columns, const StorageOptions& storage) {
  std::string text = read_text(list_path, storage);
  text += '\n';
  try {
    return ListParser(std::move(text), columns).parse(std::move(root));
  } catch (const Error& error) {
    fail(error.kind(), "in \"{}\": {}", without_secrets(list_path), error.what());
  }
}

}  // namespace feedline
