#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace feedline {

/// The most axes that one sample may have.
inline constexpr int kMaxRank = 10;

/// The extents of one sample, outermost first. It never allocates.
class Shape {
 public:
  Shape() = default;
  explicit Shape(std::span<const int64_t> extents);
  Shape(std::initializer_list<int64_t> extents)
      : Shape(std::span(extents.begin(), extents.end())) {}

  int rank() const { return rank_; }
  int64_t& operator[](int axis) { return extents_[axis]; }
  int64_t operator[](int axis) const { return extents_[axis]; }
  const int64_t* begin() const { return extents_.data(); }
  const int64_t* end() const { return extents_.data() + rank_; }
  void push_back(int64_t extent);

  /// The number of elements. Throws if an extent is negative or the product is absurdly large.
  int64_t volume() const;

  friend bool operator==(const Shape& a, const Shape& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  }

 private:
  std::array<int64_t, kMaxRank> extents_{};
  int rank_ = 0;
};

/// One letter for each axis, such as "HWC"; empty when the axes have no names.
class Layout {
 public:
  Layout() = default;
  Layout(std::string_view letters);
  Layout(const char* letters) : Layout(std::string_view(letters)) {}
  Layout(const std::string& letters) : Layout(std::string_view(letters)) {}

  std::string_view view() const { return {letters_.data(), size_}; }
  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  char operator[](int axis) const { return letters_[axis]; }
  /// The axis with this letter, or -1.
  int find(char letter) const { return static_cast<int>(view().find(letter)); }

  friend bool operator==(const Layout& a, const Layout& b) { return a.view() == b.view(); }

 private:
  std::array<char, kMaxRank> letters_{};
  uint8_t size_ = 0;
};

/// As Python prints a tuple: "(480, 640, 3)".
std::string to_string(const Shape& shape);

}  // namespace feedline
