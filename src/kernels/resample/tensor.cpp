#include "kernels/resample/tensor.h"

#include <algorithm>

#include "kernels/resample/tensor_passes.h"

namespace feedline {
namespace resample {
namespace {

/// Sums whole rows, in the order of `weighted_sum` but in loops that vectorize.
template <class T>
void sum_across_rows(const TensorPass& pass, int index, const T* input, float* __restrict sums) {
  const int64_t length = pass.row_length();
  const IndexRange span = pass.spans[index];
  std::fill_n(sums, length, 0.F);
  for (int tap = 0; tap < span.size(); ++tap) {
    const float weight = pass.weights[int64_t{index} * pass.taps + tap];
    const T* row = input + (span.begin + tap) * pass.tap_stride();
    for (int64_t i = 0; i < length; ++i) sums[i] += weight * convert<float>(row[i]);
  }
}

template <class T>
void sum_along_row(const TensorPass& pass, const T* input, float* __restrict sums) {
  for (int x = 0; x < pass.axis.count; ++x) {
    for (int64_t channel = 0; channel < pass.channels; ++channel) {
      *sums++ = weighted_sum(pass, x, input + channel);
    }
  }
}

void run_pass(const TensorPass& pass) {
  for (int index = 0; index < pass.axis.count; ++index) fill_weights(pass, index);
  const int64_t length = pass.row_length();
  std::vector<float> sums(length);
  for (int64_t row = 0; row < pass.row_count(); ++row) {
    const RowSource source = locate_row(pass, row);
    with_element_type(pass.input_type, [&]<class T>(std::type_identity<T>) {
      const T* input = reinterpret_cast<const T*>(pass.input) + source.offset;
      if (pass.along_rows()) {
        sum_along_row(pass, input, sums.data());
      } else {
        sum_across_rows(pass, source.index, input, sums.data());
      }
    });
    with_element_type(pass.output_type, [&]<class T>(std::type_identity<T>) {
      std::ranges::transform(sums, reinterpret_cast<T*>(pass.output) + row * length,
                             [](float sum) { return narrow<T>(sum); });
    });
  }
}

}  // namespace
}  // namespace resample

void resample_tensor(const TensorResampleJob& job) {
  std::vector<Buffer> temporaries;
  const auto temporary = [&](size_t bytes) {
    return temporaries.emplace_back(allocate(Memory::host, bytes)).get();
  };
  for (const resample::TensorPass& pass : resample::plan_passes(job, temporary)) {
    resample::run_pass(pass);
  }
}

}  // namespace feedline
