#pragma once

#include "feedline/operator.h"
#include "kernels/signal/resample.h"
#include "kernels/signal/table_cache.h"

namespace feedline {

/// The arguments and filters of an operator that changes a sound's rate.
class Resampler {
 public:
  using Filter = std::shared_ptr<const dsp::SincTable>;

  explicit Resampler(Operator* owner);
  void check() const;

  /// Rounded up. Throws unless the rates are usable and the result is of a sane size.
  static int64_t output_length(int64_t length, double from_rate, double to_rate);
  /// `step` is the input's rate over the output's.
  Filter filter(double step) const;
  /// For arrays of time, or of time and channels. The filter must outlive the job.
  static dsp::ResampleJob job(const Tensor& from, const Tensor& to, double step,
                              const dsp::SincTable& filter);

 private:
  Arg<float> quality_;
  Arg<bool> antialias_;
  dsp::TableCache<double, dsp::SincTable> filters_;
};

}  // namespace feedline
