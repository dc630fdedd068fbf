#include "kernels/mix/mix.h"

#include <cstring>

#include "kernels/mix/elements.h"

namespace feedline::mix {
namespace {

void run_blend(const Blend& shared) {
  with_type(shared.type, [&]<class T>(std::type_identity<T>) {
    const Blend blend = shared;  // Or each byte that is stored could have changed it.
    auto* to = reinterpret_cast<T*>(blend.to);
    const auto* first = reinterpret_cast<const T*>(blend.first);
    const auto* second = reinterpret_cast<const T*>(blend.second);
    for (int64_t i = 0; i < blend.count; ++i) to[i] = blended(blend, first[i], second[i]);
  });
}

void run_patch(const Patch& patch) {
  const int size = size_of(patch.type);
  for (int64_t row = 0; row < patch.rows; ++row) {
    std::byte* to = patch.to + row * patch.stride * size;
    if (patch.paint == Patch::copy) {
      std::memcpy(to, patch.from + row * patch.from_stride * size, patch.columns * size);
    } else if (patch.paint == Patch::colour && row > 0) {
      std::memcpy(to, patch.to, patch.columns * size);
    } else {
      with_type(patch.type, [&]<class T>(std::type_identity<T>) {
        for (int64_t i = 0; i < patch.columns; ++i) {
          reinterpret_cast<T*>(to)[i] = painted<T>(patch, row, i);
        }
      });
    }
  }
}

}  // namespace

void run(const Work& work) {
  for (const ByteCopy& copy : work.copies) {
    if (copy.bytes > 0) std::memcpy(copy.to, copy.from, copy.bytes);
  }
  for (const Blend& blend : work.blends) run_blend(blend);
  for (const Patch& patch : work.backgrounds) run_patch(patch);
  for (const Patch& patch : work.patches) run_patch(patch);
}

}  // namespace feedline::mix
