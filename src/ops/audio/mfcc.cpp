#include <algorithm>
#include <cmath>
#include <numbers>

#include "ops/audio/projection_operator.h"

namespace feedline {
namespace {

class Mfcc final : public ProjectionOperator {
 public:
  void configure(const NodeSetup&) override {
    require_positive(count_);
    if (*type_ < 1 || *type_ > 4) fail_argument("expected a `dct_type` of 1 to 4, got {}", *type_);
    if (*type_ == 1 && *normalizes_) {
      fail_argument("expected a `dct_type` of 2, 3 or 4 with `normalize`, got 1");
    }
  }

 private:
  int axis_of(const TensorDesc&) const override { return *axis_; }

  double basis(int k, int n, int size) const {
    constexpr double kPi = std::numbers::pi;
    if (*type_ == 1)
      return (n == 0 || n == size - 1 ? 0.5 : 1) * std::cos(kPi * k * n / (size - 1));
    const double cosine =
        std::cos(kPi * (k + (*type_ == 2 ? 0 : 0.5)) * (n + (*type_ == 3 ? 0 : 0.5)) / size);
    const bool is_constant = (*type_ == 2 && k == 0) || (*type_ == 3 && n == 0);
    if (*normalizes_) return cosine * std::sqrt((is_constant ? 1.0 : 2.0) / size);
    return *type_ == 3 && n == 0 ? 0.5 : cosine;
  }

  dsp::BandMatrix make_matrix(int size) const override {
    const int rows = std::min(*count_, size);
    if (*type_ == 1 && size == 1) {
      fail_argument("expected 2 or more values along the axis for `dct_type` 1, got 1");
    }
    if (int64_t{rows} * size > kMostWeights) {
      fail_argument("expected `n_mfcc` times the axis's extent to be at most {}, got {} times {}",
                    kMostWeights, rows, size);
    }
    dsp::BandMatrix matrix;
    for (int k = 0; k < rows; ++k) {
      const double lift =
          *lifter_ == 0 ? 1 : 1 + *lifter_ / 2.0 * std::sin(std::numbers::pi * (k + 1) / *lifter_);
      matrix.add_row(0);
      for (int n = 0; n < size; ++n) matrix.add_weight(lift * basis(k, n, size));
    }
    return matrix;
  }

  Arg<int> count_{this, "n_mfcc", 20, "The coefficients to keep, if the axis has that many."};
  Arg<int> type_{this, "dct_type", 2, "The type of the cosine transform, from 1 to 4."};
  Arg<bool> normalizes_{this, "normalize", false,
                        "Whether the transform is orthonormal. If not, it gives half of SciPy's."};
  Arg<int> axis_{this, "axis", 0, "The axis of mels."};
  Arg<float> lifter_{this, "lifter", 0,
                     "Unless 0, scales coefficient k by "
                     "`1 + lifter / 2 * sin(pi * (k + 1) / lifter)`."};
};

FEEDLINE_OPERATOR(
    Mfcc, Schema("mfcc", "Gives the cepstral coefficients of a log-mel spectrogram.").cpu().gpu());

}  // namespace
}  // namespace feedline
