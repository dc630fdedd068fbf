#include "kernels/pixel/grid_mask.h"

#include <algorithm>
#include <cstring>
#include <string_view>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/pixel/grid_mask.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h comes first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace feedline::pixel::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void find_hidden(Grid grid, int y, int x, int count, char* hidden) {
  for (int i = 0; i < count; ++i) {
    hidden[i] = static_cast<char>(grid.hides(static_cast<float>(x + i), static_cast<float>(y)));
  }
}

}  // namespace
}  // namespace feedline::pixel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace feedline::pixel {

HWY_EXPORT(find_hidden);

void run_grid_mask(const GridMaskJob& job) {
  constexpr int kPiece = 1024;
  char hidden[kPiece];
  for (int y = 0; y < job.height; ++y) {
    for (int x = 0; x < job.width; x += kPiece) {
      const int count = std::min(kPiece, job.width - x);
      HWY_DYNAMIC_DISPATCH(find_hidden)(job.grid, y, x, count, hidden);
      const int64_t offset = (int64_t{y} * job.width + x) * job.pixel_bytes;
      std::memcpy(job.to + offset, job.from + offset, count * job.pixel_bytes);
      const std::string_view flags(hidden, count);
      for (size_t start = flags.find('\1'); start != std::string_view::npos;) {
        const size_t end = std::min(flags.find('\0', start), flags.size());
        std::memset(job.to + offset + start * job.pixel_bytes, 0, (end - start) * job.pixel_bytes);
        start = flags.find('\1', end);
      }
    }
  }
}

}  // namespace feedline::pixel
#endif
