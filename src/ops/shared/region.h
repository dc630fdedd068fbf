#pragma once

#include <vector>

#include "feedline/shape.h"

namespace feedline {

/// A box over all axes of a sample. It may reach outside the sample.
struct Region {
  Shape anchor;
  Shape extent;
};

Region whole_region(const Shape& input);
bool is_inside(const Region& region, const Shape& input);
/// Throws, naming the axis, unless the region lies inside the input.
void check_inside(const Region& region, const Shape& input);
/// The part of the region that lies inside the input.
Region trimmed(Region region, const Shape& input);
/// Takes `hole` out of each region, which may fall into several.
void cut_out(const Region& hole, std::vector<Region>& regions);

/// A whole number as an index. Throws, naming `what`, if it is NaN or beyond any sample's extent.
int64_t to_coordinate(double value, std::string_view what);

}  // namespace feedline
