#include "kernels/copy/interleaving.h"

namespace feedline::copy {

void add_interleaved(const CopyJob& rows, std::vector<Interleaving>& interleavings) {
  const CopyAxis &pixels = pixels_of(rows), &parts = parts_of(rows);
  const int size = size_of(rows.to_type), part_count = static_cast<int>(pixels.to_stride / size);
  const auto fits = [&](const Interleaving& last) {
    const uintptr_t offset =
        reinterpret_cast<uintptr_t>(rows.to) - reinterpret_cast<uintptr_t>(last.to);
    return last.pixels == pixels.extent && last.part_count == part_count &&
           last.element_size == size &&
           offset <= static_cast<uintptr_t>((part_count - parts.extent) * size);
  };
  if (interleavings.empty() || !fits(interleavings.back())) {
    interleavings.push_back({rows.to, pixels.extent, part_count, size});
  }
  Interleaving& joined = interleavings.back();
  Interleaving::Part* own = joined.parts + (rows.to - joined.to) / size;
  for (int i = 0; i < parts.extent; ++i) own[i] = {rows.from + i * parts.stride, pixels.stride};
}

}  // namespace feedline::copy
