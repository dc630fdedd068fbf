// Rows are cut into runs of one label, which are joined by union-find. The work is therefore a
// pass over the memory, and then proportional to the objects' outlines.
#include "kernels/components.h"

#include <bit>

#include "core/dispatch.h"
#include "kernels/copy/unit.h"

namespace feedline {
namespace {

using copy::load;

struct Run {
  int64_t label;
  int32_t begin, end;
  int32_t parent;  ///< An earlier run of the component, or this one.
};

// The first element from `begin` on that differs from the one there.
template <class Bits>
int32_t end_of_run(const std::byte* row, int32_t begin, int32_t length) {
  constexpr int kPerWord = 8 / sizeof(Bits);
  const Bits value = load<Bits>(row + begin * sizeof(Bits));
  const uint64_t repeated = value * (~uint64_t{0} / static_cast<Bits>(-1));
  const auto difference = [&](int64_t at) {
    return load<uint64_t>(row + at * sizeof(Bits)) ^ repeated;
  };
  int64_t at = begin + 1;
  while (at + 4 * kPerWord <= length &&
         (difference(at) | difference(at + kPerWord) | difference(at + 2 * kPerWord) |
          difference(at + 3 * kPerWord)) == 0) {
    at += 4 * kPerWord;
  }
  for (; at + kPerWord <= length; at += kPerWord) {
    if (const uint64_t bits = difference(at))
      return static_cast<int32_t>(at + std::countr_zero(bits) / (8 * sizeof(Bits)));
  }
  while (at < length && load<Bits>(row + at * sizeof(Bits)) == value) ++at;
  return static_cast<int32_t>(at);
}

class RunForest {
 public:
  // Axes of extent 1 after the last longer one, such as a channel, would make every run one
  // element.
  explicit RunForest(const Shape& shape) : shape_(shape), row_axis_(shape.rank() - 1) {
    while (row_axis_ > 0 && shape[row_axis_] == 1) --row_axis_;
    length_ = static_cast<int32_t>(shape[row_axis_]);
    row_count_ = shape.volume() / length_;
    row_starts_.reserve(row_count_ + 1);
    row_starts_.push_back(0);
  }

  template <class T>
  void add_runs(const std::byte* row, int64_t background) {
    for (int64_t index = 0; index < row_count_; ++index, row += length_ * sizeof(T)) {
      for (int32_t begin = 0, end = 0; begin < length_; begin = end) {
        end = end_of_run<copy::BitsOf<T>>(row, begin, length_);
        // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8 label is a number.
        const auto label = static_cast<int64_t>(load<T>(row + begin * sizeof(T)));
        if (label != background)
          runs_.push_back({label, begin, end, static_cast<int32_t>(runs_.size())});
      }
      row_starts_.push_back(static_cast<int32_t>(runs_.size()));
    }
  }

  void join_neighbours() {
    for_each_row([&](int64_t row, const Place& place) {
      int64_t stride = 1;
      for (int axis = row_axis_ - 1; axis >= 0; stride *= shape_[axis--]) {
        if (place[axis] > 0) join_rows(row - stride, row);
      }
    });
  }

  // Parents come before their children, so one pass can replace each by its component's number.
  std::vector<Component> take_components() {
    std::vector<Component> components;
    for_each_row([&](int64_t row, Place place) {
      for (int32_t index = row_starts_[row]; index < row_starts_[row + 1]; ++index) {
        Run& run = runs_[index];
        place[row_axis_] = run.begin;
        if (run.parent == index) {
          run.parent = static_cast<int32_t>(components.size());
          components.push_back({run.label, place, {}});
        } else {
          run.parent = runs_[run.parent].parent;
        }
        Component& component = components[run.parent];
        for (int axis = 0; axis < shape_.rank(); ++axis) {
          component.start[axis] = std::min(component.start[axis], place[axis]);
          component.end[axis] =
              std::max(component.end[axis], axis == row_axis_ ? run.end : place[axis] + 1);
        }
      }
    });
    return components;
  }

 private:
  using Place = std::array<int32_t, kMaxRank>;

  // Only those that have runs.
  template <class Body>
  void for_each_row(const Body& body) {
    Place place{};
    for (int64_t row = 0; row < row_count_; ++row) {
      if (row_starts_[row] != row_starts_[row + 1]) body(row, place);
      for (int axis = row_axis_ - 1; axis >= 0 && ++place[axis] == shape_[axis]; --axis)
        place[axis] = 0;
    }
  }

  int32_t root(int32_t run) {
    while (runs_[run].parent != run) run = runs_[run].parent = runs_[runs_[run].parent].parent;
    return run;
  }

  void join_rows(int64_t earlier, int64_t later) {
    int32_t i = row_starts_[earlier], j = row_starts_[later];
    while (i < row_starts_[earlier + 1] && j < row_starts_[later + 1]) {
      const Run &a = runs_[i], &b = runs_[j];
      if (a.label == b.label && a.begin < b.end && b.begin < a.end) {
        const int32_t first = root(i), second = root(j);
        runs_[std::max(first, second)].parent = std::min(first, second);
      }
      ++(a.end < b.end ? i : j);
    }
  }

  const Shape& shape_;
  int row_axis_;
  int32_t length_ = 0;
  int64_t row_count_ = 0;
  std::vector<Run> runs_;
  std::vector<int32_t> row_starts_;  // In `runs_`.
};

}  // namespace

std::vector<Component> find_components(const Tensor& labels, int64_t background) {
  if (labels.shape.rank() == 0 || labels.bytes() == 0) return {};
  RunForest forest(labels.shape);
  dispatch(labels.dtype, [&]<class T>(std::type_identity<T>) {
    if constexpr (std::is_integral_v<T>) forest.add_runs<T>(labels.data, background);
  });
  forest.join_neighbours();
  return forest.take_components();
}

}  // namespace feedline
