// The few accumulators from which all statistics come. Each has two numbers, `first` and `second`:
//
//   kTakes<T>                 whether it reads elements of a type
//   start()                   what it holds before any element
//   add(first, second, x, p)  takes in an element, given a `Pivot`
//   merge(total, part)        joins two `Total`s, which any accumulator converts to
#pragma once

#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/unit.h"
#include "kernels/reduce/job.h"

namespace feedline::reduce {

/// No accumulator takes more elements than this before it is merged into a total.
inline constexpr int kMostAdditions = 1 << 15;

template <class T>
struct Pair {
  T first, second;
};

template <class Number, class TotalNumber>
struct Summing {
  using Held = Number;
  using Total = Pair<TotalNumber>;

  FEEDLINE_HD static Held start() { return 0; }
  FEEDLINE_HD static void merge(Total& total, const Total& part) {
    total.first += part.first;
    total.second += part.second;
  }
};

/// The sums of bytes and of their squares, which doubles then hold exactly.
struct ByteMoments : Summing<int32_t, double> {
  template <class T>
  static constexpr bool kTakes = sizeof(T) == 1;

  template <class T>
  FEEDLINE_HD static void add(Held& sum, Held& squares, T element, Held) {
    sum += element;
    squares += element * element;
  }
};

/// The same about a pivot, which keeps a variance from cancelling where the mean is large.
struct RealMoments : Summing<double, double> {
  template <class T>
  static constexpr bool kTakes = sizeof(T) > 1;

  template <class T>
  FEEDLINE_HD static void add(Held& sum, Held& squares, T element, Held pivot) {
    const double deviation = convert<double>(element) - pivot;
    sum += deviation;
    squares += deviation * deviation;
  }
};

/// Wraps around at 64 bits. The sum of 64-bit elements' upper halves tells how often.
struct IntegerSum : Summing<uint64_t, uint64_t> {
  template <class T>
  static constexpr bool kTakes = std::is_integral_v<T> && sizeof(T) > 1;

  template <class T>
  FEEDLINE_HD static void add(Held& sum, Held& upper, T element, Held) {
    sum += static_cast<Held>(element);
    if constexpr (sizeof(T) == 8) upper += static_cast<Held>(element >> 32);
  }
};

/// The least of keys that are ordered as the elements are. A pivot of -1 reverses the order.
template <class Key>
struct Least {
  using Held = Key;
  using Total = Pair<Key>;
  template <class T>
  static constexpr bool kTakes = (sizeof(T) == 8) == (sizeof(Key) == 8);

  FEEDLINE_HD static Held start() { return std::numeric_limits<Key>::max(); }
  FEEDLINE_HD static void merge(Total& total, const Total& part) {
    total.first = part.first < total.first ? part.first : total.first;
  }

  /// NaN is left out.
  template <class T>
  FEEDLINE_HD static void add(Held& least, Held&, T element, Held pivot) {
    Key key = 0;
    if constexpr (std::is_integral_v<T>) {
      key = static_cast<Key>(element) ^ kBias<T> ^ pivot;  // NOLINT(bugprone-signed-char-misuse)
    } else {
      const Key bits = copy::same_bits<Key>(convert<Real>(element));
      const Key infinity = copy::same_bits<Key>(std::numeric_limits<Real>::infinity());
      key = (bits & start()) > infinity ? start() : ordered(bits) ^ pivot;
    }
    least = key < least ? key : least;
  }

  template <class T>
  FEEDLINE_HD static T element_of(Key key) {
    if constexpr (std::is_integral_v<T>) {
      return convert<T>(
          static_cast<std::conditional_t<sizeof(T) == sizeof(Key), T, Key>>(key ^ kBias<T>));
    } else {
      return convert<T>(copy::same_bits<Real>(ordered(key)));
    }
  }

 private:
  using Real = std::conditional_t<sizeof(Key) == 8, double, float>;
  template <class T>
  static constexpr Key kBias =
      std::is_unsigned_v<T> && sizeof(T) == sizeof(Key) ? std::numeric_limits<Key>::min() : 0;

  // Its own inverse.
  FEEDLINE_HD static Key ordered(Key bits) {
    return bits ^ (bits >> (8 * sizeof(Key) - 1) & start());
  }
};

/// Calls `body(Reducer{})`.
template <class Body>
void dispatch_reducer(const Reduction& reduction, const Body& body) {
  const Statistic statistic = reduction.statistic;
  const int size = size_of(reduction.from_type);
  if (statistic == Statistic::min || statistic == Statistic::max) {
    return size == 8 ? body(Least<int64_t>{}) : body(Least<int32_t>{});
  }
  if (size == 1) return body(ByteMoments{});
  const bool is_integer = !is_floating(reduction.from_type) && !is_floating(reduction.to_type);
  if (is_integer && (statistic == Statistic::sum || statistic == Statistic::mean)) {
    return body(IntegerSum{});
  }
  body(RealMoments{});
}

/// Calls `body(std::type_identity<T>{})` with the type of the elements.
template <class Reducer, class Body>
FEEDLINE_HD void dispatch_taken(DType type, const Body& body) {
  dispatch(type, [&](auto tag) {
    if constexpr (Reducer::template kTakes<typename decltype(tag)::type>) body(tag);
  });
}

template <class Reducer>
FEEDLINE_HD typename Reducer::Total total_of(typename Reducer::Held first,
                                             typename Reducer::Held second) {
  using Number = decltype(Reducer::Total::first);
  return {static_cast<Number>(first), static_cast<Number>(second)};
}

template <class Reducer>
FEEDLINE_HD typename Reducer::Total empty_total() {
  return total_of<Reducer>(Reducer::start(), Reducer::start());
}

}  // namespace feedline::reduce
