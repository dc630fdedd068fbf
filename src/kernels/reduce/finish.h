// From an accumulator's total to an element of the output.
#pragma once

#include "kernels/element.h"
#include "kernels/reduce/reducers.h"

namespace feedline::reduce {

/// Wraps around.
FEEDLINE_HD void store_integer(std::byte* to, DType type, int64_t index, uint64_t value) {
  if (type == DType::boolean) value = value != 0 ? 1 : 0;
  copy::dispatch_size(size_of(type), [&](auto tag) {
    using Bits = typename decltype(tag)::type;
    copy::store(to + index * sizeof(Bits), static_cast<Bits>(value));
  });
}

/// What an output's `count` elements are all added with. `first` is the offset of the first of
/// them.
template <class Reducer>
FEEDLINE_HD typename Reducer::Held pivot_of(const Reduction& reduction, const std::byte* from,
                                            int64_t first, int64_t count) {
  if constexpr (std::is_same_v<Reducer, RealMoments>) {
    if (reduction.statistic < Statistic::variance || count == 0) return 0;
    const double element = load_as<double>(from, reduction.from_type, first);
    return std::isfinite(element) ? element : 0;
  } else {
    return static_cast<typename Reducer::Held>(reduction.statistic == Statistic::max ? -1 : 0);
  }
}

FEEDLINE_HD double divisor_of(const Reduction& reduction, int64_t count) {
  return count > reduction.ddof ? static_cast<double>(count - reduction.ddof) : 0;
}

FEEDLINE_HD double reciprocal_of_divisor(const Reduction& reduction, int64_t count) {
  return 1 / divisor_of(reduction, count);
}

/// One output of a job, which `count` elements go into.
struct Output {
  const Reduction& reduction;
  const Job& job;
  int64_t index;
  int64_t count;
  double reciprocal;  ///< Of the divisor.

  /// An integer type takes the whole part.
  FEEDLINE_HD void finish(const Pair<double>& total, double pivot) const {
    if (reduction.statistic == Statistic::moments) {
      const auto n = static_cast<double>(count > 0 ? count : 1);
      const double spread = total.second - total.first * total.first / n;
      return copy::store(job.to + index * sizeof(Moments),
                         Moments{pivot + total.first / n, spread < 0 ? 0 : spread});
    }
    const double value = statistic(total, pivot);
    if (is_floating(reduction.to_type))
      return store_as<double>(job.to, reduction.to_type, index, value);
    if (reduction.statistic == Statistic::sum && !is_floating(reduction.from_type)) {
      return store_integer(job.to, reduction.to_type, index, static_cast<int64_t>(value));
    }
    store_as<double>(job.to, reduction.to_type, index, std::trunc(value));
  }

  FEEDLINE_HD void finish(const Pair<uint64_t>& total, uint64_t) const {
    const bool is_mean = reduction.statistic == Statistic::mean && count > 0;
    store_integer(job.to, reduction.to_type, index, is_mean ? integer_mean(total) : total.first);
  }

  /// With no elements, the minimum is the type's largest finite value, and the reverse.
  template <class Key>
  FEEDLINE_HD void finish(const Pair<Key>& total, Key pivot) const {
    dispatch_taken<Least<Key>>(reduction.from_type, [&](auto tag) {
      using T = typename decltype(tag)::type;
      T value = Least<Key>::template element_of<T>(total.first ^ pivot);
      if (count == 0) value = empty_extreme<T>(pivot != 0);
      copy::store(job.to + index * sizeof(T), value);
    });
  }

 private:
  FEEDLINE_HD uint64_t integer_mean(const Pair<uint64_t>& total) const {
    if (size_of(reduction.from_type) < 8) return static_cast<int64_t>(total.first) / count;
    const uint64_t lower = total.first - (total.second << 32);
    const __int128_t upper = static_cast<int64_t>(total.second);
    return static_cast<uint64_t>((upper * (int64_t{1} << 32) + lower) / count);
  }

  FEEDLINE_HD double statistic(const Pair<double>& total, double pivot) const {
    const Statistic wanted = reduction.statistic;
    const auto n = static_cast<double>(count);
    if (wanted == Statistic::sum) return total.first;
    double sum = wanted == Statistic::mean ? total.first : total.second;
    if (wanted >= Statistic::variance) {
      const double offset =
          load_as<double>(job.centres, reduction.centre_type, index * job.centre_step) - pivot;
      sum += offset * (n * offset - 2 * total.first);
      if (sum < 0) sum = 0;
    }
    // Rounding to a float hides the product's error.
    const double mean =
        reduction.to_type == DType::float32 ? sum * reciprocal : sum / divisor_of(reduction, count);
    return wanted == Statistic::rms || wanted == Statistic::std_dev ? std::sqrt(mean) : mean;
  }

  template <class T>
  FEEDLINE_HD static T empty_extreme(bool is_lowest) {
    if constexpr (kIsShortFloat<T>) {
      const int largest = std::is_same_v<T, Half> ? 0x7bff : 0x7f7f;
      return {static_cast<uint16_t>(largest | (is_lowest ? 0x8000 : 0))};
    } else {
      return is_lowest ? std::numeric_limits<T>::lowest() : std::numeric_limits<T>::max();
    }
  }
};

}  // namespace feedline::reduce
