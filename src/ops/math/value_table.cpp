#include "ops/math/value_table.h"

#include "kernels/copy/vector_kernels.h"

namespace feedline {

ValueTable::ValueTable(std::span<const double> values, DType type)
    : type_(type), bytes_(values.size() * size_of(type)) {
  copy::narrow_each<double>(std::as_bytes(values).data(), type, std::ssize(values), bytes_.data());
}

arithmetic::Formula ValueTable::compile(std::string_view index, std::vector<DType> inputs) const {
  const int table = static_cast<int>(inputs.size()), size = size_of(type_);
  arithmetic::Expression expression = arithmetic::parse_expression(index, table);
  expression.push_back(arithmetic::look_up_token(table, bytes_.size() / size - 1));
  // Entries are moved as they are, like the unsigned integers of their size.
  constexpr DType kUnsigned[] = {DType::uint8, DType::uint16, DType::uint32, DType::uint64};
  inputs.push_back(kUnsigned[copy::shift_of_size(size)]);
  return arithmetic::compile(expression, inputs);
}

}  // namespace feedline
