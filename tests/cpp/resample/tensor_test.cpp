#include "kernels/resample/tensor.h"

#include <gtest/gtest.h>

#include <list>

#include "kernels/resample/tensor_passes.h"
#include "resample/reference.h"
#include "support/gpu.h"

namespace feedline::resample {
namespace {

using reference::pick;
using ByteVector = std::vector<uint8_t>;

struct TensorCase {
  TensorResampleJob job;
  ByteVector input;
  std::vector<double> expected;

  ByteVector blank_output() const {
    return ByteVector(expected.size() * size_of(job.output_type), 0xa5);
  }

  TensorResampleJob bound(const void* input_copy, void* output) const {
    TensorResampleJob result = job;
    result.input = input_copy;
    result.output = output;
    return result;
  }

  ByteVector run_on_cpu() const {
    ByteVector output = blank_output();
    resample_tensor(bound(input.data(), output.data()));
    return output;
  }
};

TensorCase make_case(std::mt19937& random) {
  constexpr DType kTypes[] = {DType::uint8, DType::int8,    DType::uint16,
                              DType::int16, DType::float16, DType::float32};
  TensorCase result;
  TensorResampleJob& job = result.job;
  job.input_type = kTypes[pick(random, 0, 5)];
  job.output_type = pick(random, 0, 1) == 0 ? job.input_type : DType::float32;
  job.outer = pick(random, 1, 3);
  job.channels = pick(random, 1, 6);
  for (ResampleAxis& axis : job.axes) {
    const int extent = pick(random, 1, 18);
    axis = reference::random_axis(random, extent, pick(random, 1, 18));
  }
  if (pick(random, 0, 1) == 0) job.axes[0] = ResampleAxis::identity(1);
  const auto& [depth, height, width] = job.axes;
  const int64_t row_length = width.input_extent * job.channels;
  const int64_t row_stride = row_length + pick(random, 0, 3);
  const int64_t plane = row_stride * height.input_extent;
  job.input_strides = {plane * depth.input_extent, plane, row_stride};

  std::vector<double> values;
  const int64_t count = job.outer * job.input_strides[0];
  result.input.resize(count * size_of(job.input_type));
  with_element_type(job.input_type, [&]<class T>(std::type_identity<T>) {
    const int limit = std::is_integral_v<T> ? 3 << (8 * size_of(job.input_type) - 1) : 1000;
    for (int64_t i = 0; i < count; ++i) {
      const T value = narrow<T>(pick(random, -limit, limit) / 1.5F);
      reinterpret_cast<T*>(result.input.data())[i] = value;
      if (i % row_stride < row_length) values.push_back(convert<float>(value));
    }
  });
  values = reference::resample(values, width, job.channels);
  values = reference::resample(values, height, job.channels * width.count);
  result.expected = reference::resample(values, depth, job.channels * width.count * height.count);
  return result;
}

std::vector<TensorCase> make_tensor_cases() {
  std::mt19937 random(7);
  std::vector<TensorCase> cases(300);
  for (TensorCase& test : cases) test = make_case(random);
  return cases;
}

TEST(ResampleTensor, IsCloseToTheReference) {
  for (const TensorCase& test : make_tensor_cases()) {
    const ByteVector output = test.run_on_cpu();
    const bool wide = test.job.input_type == DType::uint16 || test.job.input_type == DType::int16;
    with_element_type(test.job.output_type, [&]<class T>(std::type_identity<T>) {
      for (size_t i = 0; i < test.expected.size(); ++i) {
        double expected = test.expected[i];
        double tolerance = wide ? 0.05 : 0.001;
        if constexpr (std::is_integral_v<T>) {
          using Limits = std::numeric_limits<T>;
          expected = std::clamp<double>(expected, Limits::min(), Limits::max());
          tolerance += 0.5;
        } else if constexpr (std::is_same_v<T, Half>) {
          tolerance += std::abs(expected) / 2048;
        }
        ASSERT_NEAR(convert<float>(reinterpret_cast<const T*>(output.data())[i]), expected,
                    tolerance);
      }
    });
  }
}

TEST(ResampleTensor, EmptyOutputsNeedNoPass) {
  TensorResampleJob job;
  job.axes.fill(ResampleAxis::resize(4, 2, InterpType::cubic));
  job.channels = 0;
  EXPECT_TRUE(plan_passes(job, nullptr).empty());
}

TEST(ResampleTensors, BodiesEqualTheCpuOnTheHost) {
  for (const TensorCase& test : make_tensor_cases()) {
    std::list<std::vector<std::byte>> temporaries;
    const auto temporary = [&](size_t bytes) { return temporaries.emplace_back(bytes).data(); };
    ByteVector output = test.blank_output();
    for (const TensorPass& pass :
         plan_passes(test.bound(test.input.data(), output.data()), temporary)) {
      for (int i = 0; i < pass.axis.count; ++i) fill_weights(pass, i);
      for (int64_t row = 0; row < pass.row_count(); ++row) {
        const RowSource source = locate_row(pass, row);
        for (int64_t i = 0; i < pass.row_length(); ++i) resample_element(pass, row, source, i);
      }
    }
    ASSERT_TRUE(output == test.run_on_cpu());
  }
}

TEST(ResampleTensors, EqualsTheCpuOnTheGpu) {
  SKIP_WITHOUT_GPU();
  const std::vector<TensorCase> cases = make_tensor_cases();
  GpuQueue queue(0);
  queue.activate();
  std::vector<TensorResampleJob> jobs;
  jobs.reserve(cases.size());
  for (const TensorCase& test : cases) {
    jobs.push_back(
        test.bound(queue.upload<uint8_t>(test.input), queue.upload<uint8_t>(test.blank_output())));
  }
  resample_tensors(jobs, queue);
  for (size_t i = 0; i < cases.size(); ++i) {
    ByteVector output = cases[i].blank_output();
    queue.copy(output.data(), jobs[i].output, output.size());
    queue.wait();
    EXPECT_TRUE(output == cases[i].run_on_cpu()) << "case " << i;
  }
  queue.finish();
}

}  // namespace
}  // namespace feedline::resample
