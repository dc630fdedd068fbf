#include "kernels/warp/pillow.h"

namespace feedline::warp {
namespace {

// Positions are summed step by step, since the rounding of that sum decides ties.
void append_axis(double step, double origin, int count, std::vector<int>& table) {
  double position = origin + step * 0.5;
  for (int i = 0; i < count; ++i) {
    table.push_back(pixel_index(position));
    position += step;
  }
}

bool fits_fixed_point(const Matrix2D& m, Extents size) {
  for (const double x : {0, size.width}) {
    for (const double y : {0, size.height}) {
      if (!(std::abs(x * m[0] + y * m[1] + m[2]) < 0x1p15)) return false;
      if (!(std::abs(x * m[3] + y * m[4] + m[5]) < 0x1p15)) return false;
    }
  }
  return true;
}

int64_t to_fixed_point(double value) {
  return static_cast<int64_t>(std::floor(value * 0x1p16 + 0.5));
}

}  // namespace

void PillowJob::set_matrix(const Matrix2D& from_output, bool is_linear, std::vector<int>& storage) {
  const Matrix2D& m = matrix = from_output;
  storage.clear();
  table = nullptr;
  if (is_linear || size.pixels() == 0) {
    method = bilinear;
  } else if (m[1] == 0 && m[3] == 0) {
    method = nearest_by_table;
    append_axis(m[0], m[2], size.width, storage);
    append_axis(m[4], m[5], size.height, storage);
    table = storage.data();
  } else if (fits_fixed_point(m, size)) {
    method = nearest_fixed_point;
    for (const int row : {0, 3}) {
      fixed[row] = to_fixed_point(m[row]);
      fixed[row + 1] = to_fixed_point(m[row + 1]);
      fixed[row + 2] = to_fixed_point(m[row + 2] + m[row] * 0.5 + m[row + 1] * 0.5);
    }
  } else {
    method = nearest;
  }
}

}  // namespace feedline::warp
