#pragma once

#include <span>
#include <vector>

#include "kernels/arithmetic/expression.h"

namespace feedline {

/// Elements of the output's type, for a formula to choose from.
class ValueTable {
 public:
  ValueTable() = default;
  /// Converts as `cast` does.
  ValueTable(std::span<const double> values, DType type);

  std::span<const std::byte> bytes() const { return bytes_; }
  /// A formula that gives the entry which `index` computes, or else the last. The table is the
  /// input after `inputs`.
  arithmetic::Formula compile(std::string_view index, std::vector<DType> inputs) const;

 private:
  DType type_ = DType::uint8;
  std::vector<std::byte> bytes_;
};

}  // namespace feedline
