#pragma once

#include <vector>

#include "feedline/source.h"

namespace feedline {

/// An epoch's draws from records of unequal weight. The weights lie end to end on a line that is
/// cut into equal strata, with one draw in each, so a record comes within two of its fair count.
class WeightedDraws {
 public:
  WeightedDraws(const RecordSource& source, int64_t draw_count);

  int64_t record(int64_t draw, uint64_t key) const;

 private:
  int64_t draw_count_;
  int64_t record_count_;
  std::vector<double> ends_;  // Of each record on the line; none if all weigh the same.
};

}  // namespace feedline
