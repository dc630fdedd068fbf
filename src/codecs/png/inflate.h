// From a PNG file's pixel chunks to its filtered rows.
#pragma once

#include <string>
#include <vector>

#include "codecs/canvas.h"
#include "codecs/png/chunks.h"
#include "feedline/memory.h"

namespace feedline::png {

/// A whole image, or one of the seven parts of an interlaced one.
struct Pass {
  Columns columns;
  Columns rows;
  size_t stride = 0;  ///< A row's bytes, with the one that names its filter.
};

/// Those that have pixels.
std::vector<Pass> passes_of(const Header& header);

struct FilteredRows {
  Buffer bytes;
  size_t size = 0;    ///< Less than the passes need, if the data ends early or is damaged.
  std::string fault;  ///< Why Pillow would refuse the file, if it would.
};

FilteredRows inflate_rows(Bytes file, const Header& header, const std::vector<Pass>& passes);

}  // namespace feedline::png
