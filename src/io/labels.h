#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "io/numbers.h"

namespace feedline {

/// Some numbers for each entry of a data set: 4 bytes each while they all fit int32, and else 8.
class Labels {
 public:
  /// `expected_entries` spares the storage from growing.
  explicit Labels(int64_t expected_entries = 0) : expected_entries_(expected_entries) {}

  void add(std::span<const Number> entry);

  int64_t entry_count() const { return entry_count_; }
  int64_t count(int64_t entry) const { return start(entry + 1) - start(entry); }
  Number at(int64_t entry, int64_t index) const;
  /// The first of int32, int64 and float32 that suits them all.
  DType dtype() const { return dtype_; }

 private:
  int64_t start(int64_t entry) const { return starts_.empty() ? entry * width_ : starts_[entry]; }
  void widen_for(const Number& number);

  int64_t expected_entries_, entry_count_ = 0, width_ = 0;
  DType dtype_ = DType::int32;
  std::vector<int32_t> narrow_;
  std::vector<int64_t> wide_;    // Integers, or the bits of doubles.
  std::vector<int64_t> starts_;  // Only once entries differ in length.
};

}  // namespace feedline
