#include <algorithm>
#include <cmath>

#include "ops/audio/projection_operator.h"

namespace feedline {
namespace {

// Slaney's scale is linear up to a knee at 1000 Hz, and then rises by 27 for each factor of 6.4.
constexpr double kKneeHertz = 1000, kKneeMels = 15;
const double kLogPerMel = std::log(6.4) / 27;

class MelFilterBank final : public ProjectionOperator {
 public:
  void configure(const NodeSetup&) override {
    require_positive(filters_);
    if (*filters_ > kMostWeights) {
      fail_argument("expected an `nfilter` of at most {}, got {}", kMostWeights, *filters_);
    }
    if (*formula_ != "slaney" && *formula_ != "htk") {
      fail_argument(R"(expected a `mel_formula` of "slaney" or "htk", got "{}")", *formula_);
    }
    if (!(*rate_ > 0) || std::isinf(*rate_)) {
      fail_argument("expected a positive `sample_rate`, got {}", *rate_);
    }
    if (!(*low_ >= 0 && *low_ < high()) || std::isinf(high())) {
      fail_argument("expected 0 <= `freq_low` < `freq_high`, got {} and {}", *low_, high());
    }
  }

 private:
  double high() const { return *high_ <= 0 ? *rate_ / 2.0 : *high_; }

  double to_mels(double hertz) const {
    if (*formula_ == "htk") return 2595 * std::log10(1 + hertz / 700);
    return hertz < kKneeHertz ? hertz * kKneeMels / kKneeHertz
                              : kKneeMels + std::log(hertz / kKneeHertz) / kLogPerMel;
  }

  double to_hertz(double mels) const {
    if (*formula_ == "htk") return 700 * (std::pow(10, mels / 2595) - 1);
    return mels < kKneeMels ? mels * kKneeHertz / kKneeMels
                            : kKneeHertz * std::exp((mels - kKneeMels) * kLogPerMel);
  }

  int axis_of(const TensorDesc& input) const override {
    if (input.layout.empty()) return std::max(input.shape.rank() - 2, 0);
    if (input.layout.find('f') < 0) {
      fail_argument(R"(expected a layout with "f", got "{}")", input.layout.view());
    }
    return input.layout.find('f');
  }

  dsp::BandMatrix make_matrix(int bins) const override {
    if (bins < 2) fail_argument("expected 2 or more bins of frequency, got {}", bins);
    const double bin_hertz = *rate_ / 2.0 / (bins - 1);
    const double lowest = to_mels(*low_), step = (to_mels(high()) - lowest) / (*filters_ + 1);
    dsp::BandMatrix matrix;
    for (int filter = 0; filter < *filters_; ++filter) {
      const auto corner = [&](int i) { return to_hertz(lowest + (filter + i) * step); };
      const double left = corner(0), peak = corner(1), right = corner(2);
      const double height = *normalizes_ ? 2 / (right - left) : 1;
      int bin = static_cast<int>(std::min<double>(left / bin_hertz + 1, bins));
      for (matrix.add_row(bin); bin < bins && bin * bin_hertz < right; ++bin) {
        const double hertz = bin * bin_hertz;
        matrix.add_weight(
            height * std::min((hertz - left) / (peak - left), (right - hertz) / (right - peak)));
      }
    }
    return matrix;
  }

  Arg<int> filters_{this, "nfilter", 128, "The number of filters."};
  Arg<float> rate_{this, "sample_rate", 44100, "The signal's rate, in Hz."};
  Arg<float> low_{this, "freq_low", 0, "Where the first filter starts, in Hz."};
  Arg<float> high_{this, "freq_high", 0, "Where the last ends; 0 for half of `sample_rate`."};
  Arg<bool> normalizes_{this, "normalize", true,
                        "Whether each filter has an area of 1, instead of a peak of 1."};
  Arg<std::string> formula_{this, "mel_formula", "slaney",
                            R"(The scale: "slaney", as in librosa, or "htk".)"};
};

FEEDLINE_OPERATOR(MelFilterBank,
                  Schema("mel_filter_bank",
                         "Sums a spectrogram's bins under triangular filters, evenly spaced in "
                         "mels.\n\nFrequency is the layout's \"f\", or else the last axis but one. "
                         "Its last bin is taken to be at half of `sample_rate`.")
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
