#include "ops/decoders/number_output.h"

#include <algorithm>

#include "core/fail.h"

namespace feedline {

NumberOutput::NumberOutput(Operator* owner)
    : shape_(
          owner, "shape",
          "The shape to give the numbers. One extent may be -1 for as many as there are, so that "
          "with [-1, 4] an empty list also has two axes.") {}

void NumberOutput::check() const {
  if (std::ranges::count(*shape_, -1) > 1 ||
      std::ranges::any_of(*shape_, [](int64_t extent) { return extent < 1 && extent != -1; })) {
    fail_argument("expected `shape` to hold positive extents and at most one -1, got {}",
                  to_string(Value(*shape_)));
  }
}

Shape NumberOutput::shape_for(int64_t count) const {
  Shape shape(*shape_);
  const int open = static_cast<int>(std::ranges::find(shape, -1) - shape.begin());
  if (open < shape.rank()) {
    shape[open] = 1;
    shape[open] = count / shape.volume();
  }
  if (shape.volume() != count) {
    fail_data("expected numbers that fill the shape {}, got {}", to_string(Value(*shape_)), count);
  }
  return shape;
}

void NumberOutput::write(const SampleContext& sample, std::span<const Number> numbers, DType type,
                         const Shape& found) const {
  std::byte* to =
      sample.allocate_output({type, shape_.given() ? shape_for(std::ssize(numbers)) : found}).data;
  for (const Number& number : numbers) {
    store_number(number, type, to);
    to += size_of(type);
  }
}

}  // namespace feedline
