#include "ops/shape/reshape_arguments.h"

#include <cmath>

#include "core/fail.h"
#include "ops/shared/region.h"

namespace feedline {
namespace {

// Finds the negative extent, if there is one, and checks that the bytes fit.
Shape resolved(const Shape& requested, DType dtype, const TensorDesc& input) {
  Shape shape = requested;
  int unknown = -1;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (shape[axis] >= 0) continue;
    if (unknown >= 0) {
      fail_argument("expected at most one negative extent, got shape {}", to_string(requested));
    }
    unknown = axis;
    shape[axis] = 1;
  }
  const auto bytes = static_cast<int64_t>(input.bytes());
  const int64_t known_bytes = shape.volume() * size_of(dtype);
  if (unknown >= 0) {
    if (known_bytes == 0) {
      fail_argument("expected no zero beside a negative extent, got shape {}",
                    to_string(requested));
    }
    shape[unknown] = bytes / known_bytes;
  }
  if (shape.volume() * size_of(dtype) != bytes) {
    fail_data(
        "expected a shape that holds the input's {} bytes ({} of shape {}), got {} of shape {}",
        bytes, to_string(input.dtype), to_string(input.shape), to_string(dtype),
        to_string(requested));
  }
  return shape;
}

// The last axis takes up a change in the elements' size.
Shape rescaled(Shape shape, DType from, DType to) {
  if (size_of(from) == size_of(to)) return shape;
  if (shape.rank() == 0) shape.push_back(1);
  int64_t& last = shape[shape.rank() - 1];
  if (last * size_of(from) % size_of(to) != 0) {
    fail_data("expected a last axis that holds a whole number of {}, got {} bytes", to_string(to),
              last * size_of(from));
  }
  last = last * size_of(from) / size_of(to);
  return shape;
}

}  // namespace

ReshapeArguments::ReshapeArguments(Operator* owner)
    : shape_(owner, "shape", "The new shape. One extent may be negative, to take what is left."),
      rel_shape_(owner, "rel_shape",
                 "The new shape as multiples of the input's extents, or of those that `src_dims` "
                 "picks. One may be negative, to take what is left."),
      src_dims_(owner, "src_dims",
                "For each new axis, the input axis whose extent it takes; -1 gives an extent of 1. "
                "The elements keep their order."),
      layout_(owner, "layout",
              "The new layout. By default the input's is kept if the number of axes is.") {}

void ReshapeArguments::check(const NodeSetup& setup) const {
  const int ways =
      (setup.input_count > 1) + shape_.given() + (rel_shape_.given() || src_dims_.given());
  if (ways > 1) {
    fail_argument(
        "expected the new shape in just one way (a second input, `shape`, or `rel_shape` and "
        "`src_dims`), got {}",
        ways);
  }
}

bool ReshapeArguments::given(const NodeSetup& setup) const {
  return setup.input_count > 1 || shape_.given() || rel_shape_.given() || src_dims_.given() ||
         layout_.given();
}

Shape ReshapeArguments::relative_shape(const SampleContext& sample) const {
  const Shape& input = sample.input().shape;
  Shape base = src_dims_.given() ? Shape() : input;
  for (const int axis : src_dims_(sample)) {
    if (axis < -1 || axis >= input.rank()) {
      fail_argument("expected `src_dims` to hold -1 or one of {} axes, got {}", input.rank(), axis);
    }
    base.push_back(axis < 0 ? 1 : input[axis]);
  }
  if (!rel_shape_.given()) return base;

  const std::vector<float> factors = rel_shape_(sample);
  if (src_dims_.given() && std::ssize(factors) != base.rank()) {
    fail_argument("expected `rel_shape` as long as `src_dims` ({}), got {} values", base.rank(),
                  factors.size());
  }
  Shape shape;
  for (const float factor : factors) {
    if (factor < 0) {
      shape.push_back(-1);
    } else if (shape.rank() < base.rank()) {
      const double extent = factor * static_cast<double>(base[shape.rank()]);
      shape.push_back(to_coordinate(std::round(extent), "an extent"));
    } else {
      fail_argument(
          "expected `rel_shape` for at most the input's {} axes, got {} values; `src_dims` can add "
          "axes",
          base.rank(), factors.size());
    }
  }
  return shape;
}

Shape ReshapeArguments::requested_shape(const SampleContext& sample, DType dtype) const {
  if (sample.input_count() > 1) {
    return Shape(read_tensor<std::vector<int64_t>>(sample.input(1), "shape"));
  }
  if (shape_.given()) return Shape(shape_(sample));
  if (rel_shape_.given()) return relative_shape(sample);
  return rescaled(relative_shape(sample), sample.input().dtype, dtype);
}

TensorDesc ReshapeArguments::apply(const SampleContext& sample, DType dtype) const {
  const TensorDesc& input = sample.input();
  const Shape shape = resolved(requested_shape(sample, dtype), dtype, input);
  const Layout layout = layout_.value_or(shape.rank() == input.shape.rank() ? input.layout : "");
  if (!layout.empty() && layout.size() != shape.rank()) {
    fail_argument("expected `layout` to have a letter for each of {} axes, got \"{}\"",
                  shape.rank(), layout.view());
  }
  return {dtype, shape, layout};
}

}  // namespace feedline
