#include <algorithm>

#include "core/convert.h"
#include "core/dispatch.h"
#include "core/fail.h"
#include "ops/random/noise_operator.h"

namespace feedline {
namespace {

class AddSaltAndPepper final : public NoiseOperator<SaltAndPepper> {
  void describe(const SampleContext& sample, Job& job) const override {
    const Tensor& input = sample.input();
    SaltAndPepper& noise = job.noise;
    const auto share = [&](const SampleArg<double>& argument) {
      return std::clamp(finite_argument(argument, sample), 0.0, 1.0);
    };
    const double any = share(probability_) * 0x1p31;
    noise.any_below = static_cast<uint32_t>(any);
    noise.salt_below = static_cast<uint32_t>(any * share(salt_share_));
    const double limit = is_floating(input.dtype) ? 1 : HUGE_VAL;
    noise.salt = element(salt_.given() ? salt_(sample) : limit, input.dtype);
    const double lowest = input.dtype == DType::boolean ? 0 : -limit;
    noise.pepper = element(pepper_.given() ? pepper_(sample) : lowest, input.dtype);

    const int last = input.shape.rank() - 1;
    const int axis = input.layout.empty() ? last : input.layout.find('C');
    if (!*per_channel_ && axis >= 0) {
      if (axis != 0 && axis != last) {
        fail_argument(
            R"(expected channels first or last, or per_channel=True, got the layout "{}")",
            input.layout.view());
      }
      noise.channels = std::max<int64_t>(input.shape[axis], 1);
      noise.is_planar = axis != last;
    }
    job.count = plan_like_input(sample) / noise.channels;
  }

  static uint64_t element(double value, DType type) {
    return dispatch(type, [&]<class T>(std::type_identity<T>) -> uint64_t {
      return copy::same_bits<copy::BitsOf<T>>(
          convert<T>(is_floating(type) ? value : std::trunc(value)));
    });
  }

  SampleArg<double> probability_{this, "prob", 0.05, "The chance that a pixel is replaced."};
  SampleArg<double> salt_share_{this, "salt_vs_pepper", 0.5,
                                "The chance that a replaced pixel gets salt, and not pepper."};
  SampleArg<double> salt_{this, "salt_val", "By default the type's largest value, or 1 for floats.",
                          Nan::allowed};
  SampleArg<double> pepper_{this, "pepper_val",
                            "By default the type's lowest value, or -1 for floats.", Nan::allowed};
  Arg<bool> per_channel_{this, "per_channel", false,
                         "Whether each element is drawn for, and not each pixel. With no layout, "
                         "the last axis holds the channels."};
};

FEEDLINE_OPERATOR(AddSaltAndPepper,
                  Schema("noise.salt_and_pepper", "Replaces random pixels with one of two values.")
                      .random()
                      .cpu()
                      .gpu());

}  // namespace
}  // namespace feedline
