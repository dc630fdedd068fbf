#include "ops/boxes/boxes.h"

#include <cstring>

#include "core/fail.h"

namespace feedline {

Box Box::clipped(const Box& limits) const {
  Box box;
  for (int axis = 0; axis < kMaxDimensions; ++axis) {
    box.start[axis] = std::clamp(start[axis], limits.start[axis], limits.end[axis]);
    box.end[axis] = std::clamp(end[axis], limits.start[axis], limits.end[axis]);
  }
  return box;
}

BoxLayout::BoxLayout(const Layout& letters)
    : dimensions_(letters.size() / 2), has_ends_(letters.find('X') >= 0) {
  bool is_valid = letters.size() == 4 || letters.size() == 6;
  for (int axis = 0; is_valid && axis < dimensions_; ++axis) {
    first_[axis] = letters.find("xyz"[axis]);
    second_[axis] = letters.find((has_ends_ ? "XYZ" : "WHD")[axis]);
    is_valid = first_[axis] >= 0 && second_[axis] >= 0;
  }
  if (!is_valid) {
    fail_argument(
        R"(expected `bbox_layout` to have the letters of xyXY, xyWH, xyzXYZ or xyzWHD, got "{}")",
        letters.view());
  }
}

std::vector<Box> BoxLayout::read(const Tensor& boxes) const {
  std::vector<Box> result(count_boxes(boxes.shape, 2 * dimensions_));
  const auto numbers = read_tensor<std::vector<float>>(boxes, "boxes");
  const float* row = numbers.data();
  for (Box& box : result) {
    for (int axis = 0; axis < dimensions_; ++axis) {
      box.start[axis] = row[first_[axis]];
      box.end[axis] = row[second_[axis]] + (has_ends_ ? 0 : box.start[axis]);
    }
    row += 2 * dimensions_;
  }
  return result;
}

void BoxLayout::write(std::span<const Box> boxes, const SampleContext& sample, int output) const {
  auto* row = sample.allocate_output({DType::float32, {std::ssize(boxes), 2 * dimensions_}}, output)
                  .as<float>();
  for (const Box& box : boxes) {
    for (int axis = 0; axis < dimensions_; ++axis) {
      row[first_[axis]] = box.start[axis];
      row[second_[axis]] = has_ends_ ? box.end[axis] : box.extent(axis);
    }
    row += 2 * dimensions_;
  }
}

int64_t count_boxes(const Shape& boxes, int length) {
  if (boxes.rank() > 0 && boxes[0] == 0) return 0;
  if (boxes.rank() != 2 || boxes[1] != length) {
    fail_data("expected boxes of shape (n, {}), got shape {}", length, to_string(boxes));
  }
  return boxes[0];
}

void check_labels(const Shape& labels, int64_t box_count) {
  if (labels.rank() == 0 || labels[0] != box_count) {
    fail_data("expected a label for each of {} boxes, got shape {}", box_count, to_string(labels));
  }
}

void output_rows(const SampleContext& sample, const Tensor& from, std::span<const int32_t> rows,
                 int output) {
  TensorDesc desc{from.dtype, from.shape};
  desc.shape[0] = 1;
  const size_t bytes = desc.bytes();
  desc.shape[0] = std::ssize(rows);
  std::byte* to = sample.allocate_output(desc, output).data;
  for (size_t i = 0; bytes > 0 && i < rows.size(); ++i)
    std::memcpy(to + i * bytes, from.data + rows[i] * bytes, bytes);
}

}  // namespace feedline
