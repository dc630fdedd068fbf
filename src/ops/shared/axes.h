// Axes as users choose them: by number or by letter.
#pragma once

#include <vector>

#include "core/fail.h"
#include "feedline/batch.h"

namespace feedline {

/// Counts negative axes from the last. Throws if one is out of range or repeated.
std::vector<int> checked_axes(std::vector<int> axes, int rank, std::string_view argument = "axes");

/// Throws if a letter is missing from the layout, or repeated.
std::vector<int> named_axes(const Layout& names, const Layout& layout);

/// The axes chosen by letter, or by number, or else all of them. Throws if both ways are used.
std::vector<int> chosen_axes(std::vector<int> axes, const Layout& names, const TensorDesc& input);

/// Throws unless there is one value or one for each of `count` axes, and returns one for each.
template <class T>
std::vector<T> one_for_each_axis(std::vector<T> values, size_t count, std::string_view argument) {
  if (values.size() == 1) return std::vector<T>(count, values[0]);
  if (values.size() != count) {
    fail_argument("expected `{}` to have one value, or one for each of {} axes, got {}", argument,
                  count, values.size());
  }
  return values;
}

}  // namespace feedline
