#include "kernels/copy/dense.h"

#include <random>

#include "gpu_bytes.h"
#include "support/gpu.h"

namespace feedline {
namespace {

std::vector<std::byte> random_bytes(size_t count, std::mt19937_64& random) {
  std::vector<std::byte> bytes(count);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
  return bytes;
}

constexpr int64_t kMiddle = 4096;

// Strides of any sign and alignment, from the middle of a buffer.
StridedArray random_array(const std::byte* buffer, std::mt19937_64& random) {
  const int size = 1 << random() % 4;
  const int unit = random() % 3 == 0 ? 1 : size;
  StridedArray array{buffer + kMiddle + random() % 4 * unit, {}, {}, size, nullptr};
  const auto rank = static_cast<int>(random() % (kMaxRank + 1));
  for (int axis = 0; axis < rank; ++axis) {
    array.shape.push_back(static_cast<int64_t>(rank <= 2 ? random() % 24 : 1 + random() % 2));
    array.strides[axis] = (static_cast<int64_t>(random() % 17) - 8) * unit;
  }
  return array;
}

void append_elements(const StridedArray& array, int axis, const std::byte* at,
                     std::vector<std::byte>& dense) {
  if (axis == array.shape.rank()) {
    dense.insert(dense.end(), at, at + array.element_size);
    return;
  }
  for (int64_t i = 0; i < array.shape[axis]; ++i) {
    append_elements(array, axis + 1, at + i * array.strides[axis], dense);
  }
}

TEST(Densify, FollowsAnyStrides) {
  std::mt19937_64 random(1);
  const std::vector<std::byte> buffer = random_bytes(2 * kMiddle, random);
  for (int i = 0; i < 3000; ++i) {
    StridedArray array = random_array(buffer.data(), random);
    std::vector<std::byte> expected;
    append_elements(array, 0, array.data, expected);
    std::vector<std::byte> dense(expected.size());
    array.to = dense.data();
    densify(array);
    ASSERT_EQ(dense, expected);
  }
}

TEST(Densify, FollowsAnyStridesOnTheGpu) {
  SKIP_WITHOUT_GPU();
  GpuQueue queue(0);
  queue.activate();
  std::mt19937_64 random(2);
  const std::vector<std::byte> buffer = random_bytes(2 * kMiddle, random);
  const std::byte* on_gpu = to_gpu(buffer, queue);
  std::vector<StridedArray> arrays(500);
  std::vector<std::vector<std::byte>> expected(arrays.size());
  for (size_t i = 0; i < arrays.size(); ++i) {
    arrays[i] = random_array(on_gpu, random);
    append_elements(arrays[i], 0, buffer.data() + (arrays[i].data - on_gpu), expected[i]);
    arrays[i].to = queue.scratch<std::byte>(expected[i].size());
  }
  densify(arrays, queue);
  for (size_t i = 0; i < arrays.size(); ++i) {
    ASSERT_EQ(from_gpu(arrays[i].to, expected[i].size(), queue), expected[i]);
  }
}

TEST(CopyRanges, CopiesExactlyItsRanges) {
  SKIP_WITHOUT_GPU();
  GpuQueue queue(0);
  queue.activate();
  std::mt19937_64 random(3);
  const std::vector<std::byte> source = random_bytes(200000, random);
  for (const int count : {0, 1, 256, 257, 70000}) {
    const std::byte* from = to_gpu(source, queue);
    std::vector<std::byte> expected(1);
    std::vector<ByteCopy> ranges;
    std::vector<size_t> starts;
    for (int i = 0; i < count; ++i) {
      const size_t bytes = random() % (i < 50 ? 100000 : 80), start = random() % 1000;
      ranges.push_back({nullptr, from + start, bytes});
      starts.push_back(expected.size());
      expected.insert(expected.end(), &source[start], &source[start + bytes]);
      expected.resize(expected.size() + random() % 3);
    }
    std::byte* to = to_gpu(std::vector<std::byte>(expected.size()), queue);
    for (int i = 0; i < count; ++i) ranges[i].to = to + starts[i];
    copy_ranges(ranges, queue);
    ASSERT_TRUE(from_gpu(to, expected.size(), queue) == expected) << count << " ranges";
    queue.finish();
  }
}

}  // namespace
}  // namespace feedline
