// An operator with a constant argument and one that may vary for each sample.
#include <feedline/operator.h>

namespace {

using namespace feedline;

class Posterize final : public Operator {
 public:
  void plan(const SampleContext& sample) const override {
    const Tensor& input = sample.input();
    if (input.dtype != DType::uint8) {
      throw Error(ErrorKind::invalid_argument,
                  "expected uint8, got " + std::string(to_string(input.dtype)));
    }
    if (const int bits = bits_(sample); bits < 1 || bits > 8) {
      throw Error(ErrorKind::invalid_argument,
                  "expected `bits` from 1 to 8, got " + std::to_string(bits));
    }
    sample.plan_output(input.desc());
  }

  void run(const SampleContext& sample) const override {
    const int step = 256 >> bits_(sample);
    const int offset = *centered_ ? step / 2 : 0;
    const std::span input(sample.input().as<const uint8_t>(), sample.input().bytes());
    std::ranges::transform(input, sample.output().as<uint8_t>(), [=](uint8_t value) {
      return static_cast<uint8_t>((value & -step) + offset);
    });
  }

 private:
  SampleArg<int> bits_{this, "bits", 4, "How many high bits to keep."};
  Arg<bool> centered_{this, "centered", false, "Whether to give the middle of each step."};
};

FEEDLINE_OPERATOR(Posterize, Schema("example.posterize", "Reduces the number of levels.").cpu());

}  // namespace
