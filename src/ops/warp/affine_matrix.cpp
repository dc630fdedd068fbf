#include "ops/warp/affine_matrix.h"

#include "core/fail.h"

namespace feedline {

AffineMatrix AffineMatrix::read(std::span<const double> values, bool is_volume) {
  const size_t rank = is_volume ? 3 : 2;
  if (values.size() != rank * (rank + 1)) {
    fail_argument("expected a {} by {} matrix for {}, got {} values", rank, rank + 1,
                  is_volume ? "a volume" : "an image", values.size());
  }
  AffineMatrix matrix;
  for (size_t i = 0; i < rank; ++i) {
    const auto row = values.subspan(i * (rank + 1), rank + 1);
    std::ranges::copy(row.first(rank), matrix.rows[i].begin());
    matrix.rows[i][3] = row.back();
  }
  return matrix;
}

AffineMatrix AffineMatrix::inverse() const {
  const auto cofactor = [&](int i, int j) {
    const auto &next = rows[(i + 1) % 3], &last = rows[(i + 2) % 3];
    return next[(j + 1) % 3] * last[(j + 2) % 3] - next[(j + 2) % 3] * last[(j + 1) % 3];
  };
  double determinant = 0;
  for (int j = 0; j < 3; ++j) determinant += rows[0][j] * cofactor(0, j);
  if (determinant == 0) {
    fail_argument(
        "expected a matrix that can be inverted, as `inverse_map` is False, got a singular one");
  }
  AffineMatrix result;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      result.rows[i][j] = cofactor(j, i) / determinant;
      result.rows[i][3] -= result.rows[i][j] * rows[j][3];
    }
  }
  return result;
}

warp::AffineMap AffineMatrix::to_map() const {
  warp::AffineMap map;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 4; ++j) map.rows[i][j] = static_cast<float>(rows[i][j]);
  }
  return map;
}

}  // namespace feedline
