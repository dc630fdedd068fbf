#include "io/list_format.h"

#include <algorithm>
#include <cctype>
#include <span>

#include "core/fail.h"
#include "io/text.h"

namespace feedline {
namespace {

using Row = std::vector<Cell>;
using Words = std::span<const std::string_view>;
constexpr size_t kNotFound = std::string_view::npos;

constexpr std::string_view kPathWords[] = {"path", "file",  "image", "img",
                                           "url",  "audio", "wav",   "name"};
constexpr std::string_view kLabelWords[] = {"label", "class", "target", "category"};
constexpr std::string_view kCounterNames[] = {"", "id", "index", "idx", "unnamed: 0"};

bool mentions(std::string_view name, Words words) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(words, [&](auto word) { return lower.find(word) != kNotFound; });
}

bool looks_like_path(const Cell& cell) {
  return has_suffix(cell.text) || cell.text.find_first_of("/\\") != kNotFound;
}

// Decimal commas count, so that they get their own message later.
bool looks_like_numbers(const Cell& cell) {
  std::vector<Number> numbers;
  return !cell.text.empty() && parse_numbers(cell.text, ",", numbers).empty();
}

// As "a.jpg 3" does, which is a whole entry.
bool ends_with_number(std::string_view text) {
  const size_t gap = text.find_last_of(" \t");
  return gap != kNotFound && looks_like_numbers({text.substr(gap + 1)});
}

void drop_empty_end(Row& row) {
  while (!row.empty() && row.back().text.empty()) row.pop_back();
}

// Empty if the line is no row of CSV.
Row try_row(std::string_view text, char delimiter) {
  Row row;
  try {
    take_row(text, delimiter, row);
  } catch (const Error&) {
    row.clear();
  }
  return row;
}

bool is_header(const Row& row) {
  const auto is_data = [](const Cell& c) { return has_suffix(c.text) || looks_like_numbers(c); };
  const auto is_known = [](const Cell& c) {
    return !looks_like_path(c) && (mentions(c.text, kPathWords) || mentions(c.text, kLabelWords));
  };
  if (row.empty() || std::ranges::any_of(row, is_data)) return false;
  if (std::ranges::any_of(
          row, [](const Cell& c) { return has_suffix(c.text.substr(0, c.text.find(' '))); })) {
    return false;
  }
  if (!ends_with_number(row.back().text)) {
    return std::ranges::any_of(row, is_known) || std::ranges::none_of(row, looks_like_path);
  }
  return std::ranges::count_if(row, is_known) > 1;
}

// Words that part at blanks may as well be a file's name, so they must leave no doubt.
bool is_plain_header(const Row& words) {
  constexpr std::string_view kLoneNames[] = {"path",     "file",      "filename",   "file_name",
                                             "filepath", "file_path", "image_path", "url"};
  if (!is_header(words) || std::ranges::any_of(words, looks_like_path)) return false;
  if (words.size() == 1) return std::ranges::count(kLoneNames, lower_case(words[0].text)) > 0;
  return mentions(words[0].text, kPathWords) && mentions(words.back().text, kLabelWords);
}

// The path's column in a row without a header, or `kNotFound` if the delimiter does not make it
// one.
size_t bare_path_column(const Row& row, bool wants_labels) {
  const auto is_whole_entry = [](const Cell& cell) {
    return !cell.is_quoted && ends_with_number(cell.text) && !has_suffix(cell.text) &&
           has_suffix(stripped(cell.text.substr(0, cell.text.find_last_of(" \t"))));
  };
  if (std::ranges::any_of(row, is_whole_entry)) return kNotFound;
  if (std::all_of(row.begin() + 1, row.end(), looks_like_numbers)) return 0;
  if (row.size() != 2) return kNotFound;
  if (has_suffix(row[0].text)) return wants_labels ? 0 : kNotFound;
  const bool is_label = looks_like_numbers(row[0]) || (wants_labels && !looks_like_path(row[0]));
  return is_label && has_suffix(row[1].text) ? 1 : kNotFound;
}

// Chooses among a header's columns, by their names and by the first entry.
class ColumnChooser {
 public:
  ColumnChooser(Row header, Row first) : header_(std::move(header)), first_(std::move(first)) {
    first_.resize(header_.size());
  }

  size_t named(std::string_view name) const {
    const auto found = where([&](size_t i) { return header_[i].text == name; });
    if (found.size() != 1) fail_data("expected one column {}, got {}", excerpt(name), names());
    return found[0];
  }

  size_t path() const {
    const auto has_path = [&](size_t i) { return looks_like_path(first_[i]); };
    const auto has_path_name = [&](size_t i) { return mentions(header_[i].text, kPathWords); };
    for (const std::vector<size_t>& found :
         {where(has_path), where([&](size_t i) { return has_path(i) && has_path_name(i); }),
          where([&](size_t i) { return !looks_like_numbers(first_[i]); }), where(has_path_name)}) {
      if (found.size() == 1) return found[0];
    }
    fail_data("expected one column of paths, got {}; choose with `path_column`", names());
  }

  std::vector<size_t> labels(size_t path) const {
    const auto has_numbers = [&](size_t i) { return i != path && looks_like_numbers(first_[i]); };
    const auto has_label_name = [&](size_t i) {
      return i != path && mentions(header_[i].text, kLabelWords);
    };
    const auto is_counter = [&](size_t i) {
      return std::ranges::count(kCounterNames, lower_case(header_[i].text)) > 0;
    };
    std::vector<size_t> found =
        where([&](size_t i) { return has_label_name(i) && has_numbers(i); });
    if (found.empty()) found = where(has_label_name);
    if (found.size() == 1) return found;
    if (header_.size() == 2) return {1 - path};
    // Several, or one of another name, are taken only where they are all that the list has.
    std::vector<size_t> others =
        where([&](size_t i) { return i != path && !is_counter(i) && !has_suffix(first_[i].text); });
    if (found.empty() && others.size() == 1) return others;
    if (found.empty()) found = where([&](size_t i) { return has_numbers(i) && !is_counter(i); });
    if (!found.empty() && found.size() == others.size()) return found;
    fail_data("expected to know the columns of labels, got {}; choose with `label_columns`",
              names());
  }

  /// Whether the header could as well be an entry, as "file1,cat" above "file2,dog" could.
  bool resembles_entry(size_t path, size_t label) const {
    return !has_suffix(first_[path].text) && !looks_like_numbers(first_[label]);
  }

 private:
  template <class Test>
  std::vector<size_t> where(const Test& test) const {
    std::vector<size_t> columns;
    for (size_t i = 0; i < header_.size(); ++i) {
      if (test(i)) columns.push_back(i);
    }
    return columns;
  }

  std::string names() const {
    std::string text;
    for (const Cell& cell : header_) text += (text.empty() ? "" : ", ") + excerpt(cell.text);
    return "the header " + text;
  }

  Row header_, first_;
};

// Returns how many lines it took.
int skip_to_entry(std::string_view& text) {
  int lines = 0;
  for (std::string_view rest = text; !rest.empty() && holds_no_entry(stripped(take_line(rest)));) {
    text = rest;
    ++lines;
  }
  return lines;
}

ListFormat table_format(std::string_view text, ListFormat format, const ListColumns& wanted) {
  Row header;
  format.header_lines += take_row(text, format.delimiter, header);
  format.column_count = header.size();
  skip_to_entry(text);
  if (text.empty()) return format;
  const ColumnChooser chooser(header, try_row(text, format.delimiter));
  format.path_column = wanted.path.empty() ? chooser.path() : chooser.named(wanted.path);
  if (!wanted.labels) {
    format.label_columns = chooser.labels(format.path_column);
    if (wanted.path.empty() &&
        chooser.resembles_entry(format.path_column, format.label_columns[0])) {
      fail_data(
          "expected to tell a header from an entry on line {}, got paths without a suffix; name a "
          "header's columns with `path_column`",
          format.header_lines);
    }
  }
  format.declares_labels =
      wanted.labels || mentions(header[format.label_columns[0]].text, kLabelWords);
  for (const std::string& name : wanted.labels.value_or(std::vector<std::string>{})) {
    format.label_columns.push_back(chooser.named(name));
  }
  return format;
}

}  // namespace

int take_row(std::string_view& text, char delimiter, std::vector<Cell>& cells) {
  cells.clear();
  int lines = 1;
  const auto ends_cell = [&](size_t at) {
    return at == text.size() || text[at] == delimiter || text[at] == '\n' || text[at] == '\r';
  };
  for (bool has_more = true; has_more;) {
    while (text.starts_with(' ') && delimiter != ' ') text.remove_prefix(1);
    size_t end = 0;
    if (text.starts_with('"')) {
      end = text.find('"', 1);
      while (end != kNotFound && text.substr(end).starts_with("\"\""))
        end = text.find('"', end + 2);
      if (end == kNotFound) fail_data("expected a closing quote");
      cells.push_back({text.substr(1, end - 1), true});
      lines += static_cast<int>(line_at(text, end)) - 1;
      while (!ends_cell(++end)) {
        if (text[end] != ' ') fail_data("expected the cell to end after its closing quote");
      }
    } else {
      while (!ends_cell(end)) ++end;
      cells.push_back({stripped(text.substr(0, end))});
    }
    text.remove_prefix(end);
    has_more = text.starts_with(delimiter);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
  }
  drop_empty_end(cells);
  return lines;
}

void split_plain_row(std::string_view line, char delimiter, std::vector<Cell>& cells) {
  cells.clear();
  for (size_t start = 0; start < line.size();) {
    const size_t end = std::min(line.find(delimiter, start), line.size());
    cells.emplace_back().text = stripped(line.substr(start, end - start));
    start = end + 1;
  }
  drop_empty_end(cells);
}

bool holds_no_entry(std::string_view line) {
  const auto is_filler = [](char c) {
    return c == ',' || c == ';' || c == '"' || c == '\t' || c == ' ';
  };
  return std::ranges::all_of(line, is_filler) || line.starts_with("# ") || line == "#";
}

bool has_suffix(std::string_view name) {
  constexpr size_t kLongest = 5;
  const size_t dot = name.rfind('.');
  if (dot == kNotFound || name.size() - dot - 1 > kLongest) return false;
  const std::string_view suffix = name.substr(dot + 1);
  return !suffix.empty() && std::isalpha(static_cast<uint8_t>(suffix[0])) != 0 &&
         std::ranges::all_of(suffix, [](uint8_t c) { return std::isalnum(c) != 0; });
}

ListFormat find_list_format(std::string_view text, const ListColumns& wanted) {
  ListFormat format{.header_lines = skip_to_entry(text)};
  std::string_view delimiters = "\t;,|", rest = text;
  // Excel's way to name the delimiter.
  if (const std::string_view line = take_line(rest); line.size() == 5 && line.starts_with("sep=")) {
    delimiters = line.substr(4);
    text = rest;
    format.header_lines += 1 + skip_to_entry(text);
  }
  const bool names_columns = !wanted.path.empty() || (wanted.labels && !wanted.labels->empty());
  for (const char delimiter : delimiters) {
    const Row row = try_row(text, delimiter);
    if (row.size() < 2) continue;
    format.delimiter = delimiter;
    if (names_columns || is_header(row)) return table_format(text, format, wanted);
    format.path_column = bare_path_column(row, wanted.has_labels());
    // Tabs often stand beside spaces, and are then read like them.
    if (format.path_column != kNotFound && (delimiter != '\t' || format.path_column > 0))
      return format;
  }
  format.path_column = 0;
  format.delimiter = ',';
  if (names_columns) return table_format(text, format, wanted);
  format.delimiter = 0;
  format.header_lines += is_plain_header(try_row(text, ' '));
  return format;
}

}  // namespace feedline
