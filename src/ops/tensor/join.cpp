#include "ops/shared/axes.h"
#include "ops/tensor/collage.h"

namespace feedline {
namespace {

constexpr int kMostJoinedInputs = 999;

// Returns the first layout that any input has.
Layout check_joinable(const SampleContext& sample, bool needs_one_layout) {
  const TensorDesc& first = sample.input();
  Layout layout;
  for (int i = 0; i < sample.input_count(); ++i) {
    const TensorDesc& input = sample.input(i);
    if (input.dtype != first.dtype || input.shape.rank() != first.shape.rank()) {
      fail_argument(
          "expected inputs of one type and rank, got {} of shape {} and, as input {}, {} of shape "
          "{}",
          to_string(first.dtype), to_string(first.shape), i, to_string(input.dtype),
          to_string(input.shape));
    }
    if (layout.empty()) layout = input.layout;
    if (needs_one_layout && !input.layout.empty() && input.layout != layout) {
      fail_argument(R"(expected inputs of one layout with `axis_name`, got "{}" and "{}")",
                    layout.view(), input.layout.view());
    }
  }
  return layout;
}

void check_axis_name(const Arg<Layout>& name) {
  if (name.given() && name->size() != 1) {
    fail_argument(R"(expected `axis_name` to be one letter, got "{}")", name->view());
  }
}

class Cat : public CollageOperator {
  void configure(const NodeSetup&) override {
    check_axis_name(axis_name_);
    if (axis_.given() && axis_name_.given())
      fail_argument("expected either `axis` or `axis_name`, got both");
  }

  void describe(const SampleContext& sample, Collage& collage) const override {
    TensorDesc& output = collage.output;
    output.layout = check_joinable(sample, axis_name_.given());
    const int axis = axis_name_.given() ? named_axes(*axis_name_, output.layout)[0]
                                        : checked_axes({*axis_}, output.shape.rank(), "axis")[0];
    output.shape[axis] = 0;
    for (int i = 0; i < sample.input_count(); ++i) {
      const Shape& shape = sample.input(i).shape;
      if (shape[axis] == 0) continue;
      const int64_t start = output.shape[axis];
      Shape joined = shape;
      joined[axis] = start;
      if (start > 0 && joined != output.shape) {
        fail_data("expected shapes that differ only on axis {}, got {} and, as input {}, {}", axis,
                  to_string(collage.pieces[0].source_shape), i, to_string(shape));
      }
      joined[axis] += shape[axis];
      output.shape = joined;
      collage.add_whole(i, shape, axis, start);
    }
  }

  Arg<int> axis_{this, "axis", 0, "The axis to join along; a negative one counts from the last."};
  Arg<Layout> axis_name_{this, "axis_name", "The same axis as a letter of the layout."};
};

class Stack : public CollageOperator {
  void configure(const NodeSetup&) override { check_axis_name(axis_name_); }

  void describe(const SampleContext& sample, Collage& collage) const override {
    const Layout layout = check_joinable(sample, axis_name_.given());
    const Shape& shape = sample.input().shape;
    const int axis = checked_axes({*axis_}, shape.rank() + 1, "axis")[0];
    Shape slab;
    for (int i = 0; i <= shape.rank(); ++i)
      slab.push_back(i == axis ? 1 : shape[i < axis ? i : i - 1]);
    for (int i = 0; i < sample.input_count(); ++i) {
      if (sample.input(i).shape != shape) {
        fail_data("expected inputs of one shape, got {} and, as input {}, {}", to_string(shape), i,
                  to_string(sample.input(i).shape));
      }
      collage.add_whole(i, slab, axis, i);
    }
    collage.output.shape = slab;
    collage.output.shape[axis] = sample.input_count();
    collage.output.layout = {};
    if (!axis_name_.given()) return;
    if (layout.size() != shape.rank()) {
      fail_argument("expected inputs with a layout to add `axis_name` to, got none");
    }
    collage.output.layout = std::string(layout.view()).insert(axis, axis_name_->view());
  }

  Arg<int> axis_{this, "axis", 0,
                 "Where the new axis stands in the output; a negative one counts from its last."};
  Arg<Layout> axis_name_{this, "axis_name",
                         "A letter for the new axis. Without it the output has no layout."};
};

FEEDLINE_OPERATOR(Cat, Schema("cat", R"(Joins arrays of one type along an axis that they have.

Their other extents must agree, except in inputs that add nothing along the axis.)")
                           .inputs(1, kMostJoinedInputs)
                           .cpu()
                           .gpu());
FEEDLINE_OPERATOR(Stack, Schema("stack", "Joins arrays of one type and shape along a new axis.")
                             .inputs(1, kMostJoinedInputs)
                             .cpu()
                             .gpu());

}  // namespace
}  // namespace feedline
