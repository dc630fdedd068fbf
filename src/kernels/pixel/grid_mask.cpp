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

namespace hn = hwy::HWY_NAMESPACE;

// `Grid::hides`, for whole vectors.
void find_hidden(Grid grid, int y, int first, int count, uint8_t* hidden) {
  const hn::ScalableTag<float> floats;
  const hn::RebindToSigned<decltype(floats)> ints;
  const hn::Rebind<uint8_t, decltype(floats)> bytes;
  const auto side = hn::Set(floats, grid.side);
  const auto row_across = hn::Set(floats, -grid.shift_x - static_cast<float>(y) * grid.sine);
  const auto row_down = hn::Set(floats, -grid.shift_y + static_cast<float>(y) * grid.cosine);
  for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(floats))) {
    const auto x = hn::ConvertTo(floats, hn::Iota(ints, first + i));
    const auto across = row_across + x * hn::Set(floats, grid.cosine);
    const auto down = row_down + x * hn::Set(floats, grid.sine);
    const auto hides = hn::And(across - hn::Floor(across) < side, down - hn::Floor(down) < side);
    const auto flags = hn::IfThenElseZero(hn::RebindMask(ints, hides), hn::Set(ints, 1));
    hn::StoreU(hn::DemoteTo(bytes, flags), bytes, hidden + i);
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
  uint8_t hidden[kPiece];
  for (int y = 0; y < job.height; ++y) {
    for (int x = 0; x < job.width; x += kPiece) {
      const int count = std::min(kPiece, job.width - x);
      HWY_DYNAMIC_DISPATCH(find_hidden)(job.grid, y, x, count, hidden);
      const int64_t offset = (int64_t{y} * job.width + x) * job.pixel_bytes;
      std::memcpy(job.to + offset, job.from + offset, count * job.pixel_bytes);
      const std::string_view flags(reinterpret_cast<const char*>(hidden), count);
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
