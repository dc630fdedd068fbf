#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/labels.h"

namespace feedline {

/// The labels of a list that names each entry's class.
class ClassNames {
 public:
  /// Without `given` names, the classes are those that occur, in order of name. `is_declared` tells
  /// that the column is known to hold labels, and not captions or further paths.
  ClassNames(const std::vector<std::string>& given, bool is_declared);

  /// Adds an entry. Throws if `name` may as well be something else than one class.
  void add(std::string_view name);
  Labels number() const;

 private:
  void check_new(std::string_view name) const;
  void check_together() const;

  bool is_given_, is_declared_;
  std::unordered_map<std::string, int32_t> places_;  // As given, or as they came.
  std::vector<int32_t> entries_;
  std::string key_;  // Spares each look-up an allocation.
};

}  // namespace feedline
