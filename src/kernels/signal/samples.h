#pragma once

#include <limits>

#include "core/dispatch.h"

namespace feedline::dsp {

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
