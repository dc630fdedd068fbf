#pragma once

#include <cstddef>
#include <memory>

#include "core/fence.h"

namespace feedline::jpeg::cpu {

/// Working memory that a thread keeps between images, and gives up some time after an outlier.
template <class T>
class Scratch {
 public:
  /// Room for `count` elements, whose values are unspecified.
  T* take(size_t count) {
    const bool oversized = capacity_ * sizeof(T) > kAlwaysKeptBytes && capacity_ / 4 > count;
    oversized_uses_ = oversized ? oversized_uses_ + 1 : 0;
    if (count > capacity_ || oversized_uses_ > kPatience) {
      capacity_ = 0;
      elements_.reset();
      elements_ = std::make_unique_for_overwrite<T[]>(count + count / 2);
      capacity_ = count + count / 2;
    }
    fence(elements_.get(), capacity_ * sizeof(T), count * sizeof(T));
    return elements_.get();
  }

  size_t capacity() const { return capacity_; }

 private:
  static constexpr size_t kAlwaysKeptBytes = 1 << 20;
  static constexpr int kPatience = 32;

  std::unique_ptr<T[]> elements_;
  size_t capacity_ = 0;
  int oversized_uses_ = 0;
};

}  // namespace feedline::jpeg::cpu
