// Putting images together from others: copies, blends, and rectangles laid on top.
#pragma once

#include <vector>

#include "feedline/random.h"
#include "feedline/types.h"
#include "kernels/copy/dense.h"

namespace feedline::mix {

struct Blend {
  std::byte* to;
  const std::byte *first, *second;
  int64_t count;
  float first_weight, second_weight;
  DType type;
};

/// Fills a rectangle of an array.
struct Patch {
  enum Paint : int8_t { copy, colour, noise };
  static constexpr int kMostColours = 4;

  std::byte* to = nullptr;
  int64_t rows = 0, columns = 0, stride = 0;  ///< In elements.
  DType type = DType::uint8;
  Paint paint = copy;

  const std::byte* from = nullptr;
  int64_t from_stride = 0;
  /// Repeated along each row.
  float colours[kMostColours] = {};
  int colour_count = 1;
  /// Standard normal for floats, and uniform for bytes.
  RandomStream random;
  int64_t first_draw = 0;
};

/// Done in the order of the members. Within one of them, no two outputs overlap.
struct Work {
  std::vector<ByteCopy> copies;
  std::vector<Blend> blends;
  std::vector<Patch> backgrounds, patches;
};

constexpr bool supports(DType type) {
  return type == DType::uint8 || type == DType::float16 || type == DType::bfloat16 ||
         type == DType::float32;
}

void run(const Work& work);
FEEDLINE_CUDA_FUNCTION(void run(const Work& work, GpuQueue& queue));

}  // namespace feedline::mix
