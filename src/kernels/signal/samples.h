// Samples whose type is known only at run time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/convert.h"
#include "core/dispatch.h"

namespace feedline::dsp {

FEEDLINE_HD double load_sample(const std::byte* data, DType type, int64_t index) {
  return dispatch(type, [&]<class T>(std::type_identity<T>) {
    return convert<double>(reinterpret_cast<const T*>(data)[index]);
  });
}

FEEDLINE_HD void store_sample(double value, std::byte* data, DType type, int64_t index) {
  dispatch(type, [&]<class T>(std::type_identity<T>) {
    reinterpret_cast<T*>(data)[index] = convert<T>(value);
  });
}

/// The values that stand for silence, and for a swing of 1.
struct SampleRange {
  double middle = 0;
  double swing = 1;

  static SampleRange of(DType type) {
    return dispatch(type, []<class T>(std::type_identity<T>) -> SampleRange {
      if constexpr (std::is_integral_v<T>) {
        const auto most = static_cast<double>(std::numeric_limits<T>::max());
        return std::is_signed_v<T> ? SampleRange{0, most} : SampleRange{most / 2, most / 2};
      }
      return {};
    });
  }
};

}  // namespace feedline::dsp
