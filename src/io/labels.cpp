#include "io/labels.h"

#include <bit>
#include <utility>

namespace feedline {

void Labels::add(std::span<const Number> entry) {
  if (entry_count_ == 0) {
    width_ = std::ssize(entry);
    narrow_.reserve(expected_entries_);
  }
  if (starts_.empty() && std::ssize(entry) != width_) {
    starts_.reserve(expected_entries_ + 1);
    for (int64_t i = 0; i <= entry_count_; ++i) starts_.push_back(i * width_);
  }
  for (const Number& number : entry) {
    if (!number.is_whole || !std::in_range<int32_t>(number.whole)) widen_for(number);
    if (dtype_ == DType::int32) {
      narrow_.push_back(static_cast<int32_t>(number.whole));
    } else {
      wide_.push_back(dtype_ == DType::int64 ? number.whole : std::bit_cast<int64_t>(number.real));
    }
  }
  if (!starts_.empty()) starts_.push_back(starts_.back() + std::ssize(entry));
  ++entry_count_;
}

void Labels::widen_for(const Number& number) {
  if (dtype_ == DType::int32) {
    wide_.reserve(narrow_.capacity());
    wide_.assign(narrow_.begin(), narrow_.end());
    narrow_ = std::vector<int32_t>();
    dtype_ = DType::int64;
  }
  if (dtype_ == DType::int64 && !number.is_whole) {
    for (int64_t& value : wide_) value = std::bit_cast<int64_t>(static_cast<double>(value));
    dtype_ = DType::float32;
  }
}

Number Labels::at(int64_t entry, int64_t index) const {
  index += start(entry);
  if (dtype_ == DType::int32) return Number(int64_t{narrow_[index]});
  return dtype_ == DType::int64 ? Number(wide_[index])
                                : Number(std::bit_cast<double>(wide_[index]));
}

}  // namespace feedline
