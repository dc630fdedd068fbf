// The forms in which people save a list of files, and how to tell them apart.
#pragma once

#include <string_view>
#include <vector>

#include "io/file_index.h"

namespace feedline {

struct Cell {
  std::string_view text;   ///< Without the blanks and quotes around it.
  bool is_quoted = false;  ///< Quotes within it are then still doubled.
};

/// Takes one row of CSV off `text`, and returns how many lines that was. Empty cells at the row's
/// end are dropped. Throws if a quote is left open.
int take_row(std::string_view& text, char delimiter, std::vector<Cell>& cells);

/// The same, but faster, for a line that has no quotes.
void split_plain_row(std::string_view line, char delimiter, std::vector<Cell>& cells);

/// Blank, a comment that starts with "# ", or only delimiters. `line` is stripped.
bool holds_no_entry(std::string_view line);

/// Whether the name ends like ".jpg".
bool has_suffix(std::string_view name);

struct ListFormat {
  /// Zero for lines with a path, blanks and labels.
  char delimiter = 0;
  /// The lines before the first entry.
  int header_lines = 0;
  /// Zero without a header: rows then have any length, and all cells but the path's are labels.
  size_t column_count = 0;
  size_t path_column = 0;
  std::vector<size_t> label_columns;
  /// Whether the header or the caller says that those columns hold labels.
  bool declares_labels = false;
};

/// From the first lines. Throws if they leave the columns in doubt.
ListFormat find_list_format(std::string_view text, const ListColumns& wanted);

}  // namespace feedline
