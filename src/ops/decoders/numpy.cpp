#include "ops/readers/numpy_region.h"
#include "ops/shared/byte_input.h"

namespace feedline {
namespace {

class NumpyDecoder final : public Operator {
 public:
  void plan(const SampleContext& sample) const override {
    const NpyFile array = array_of(sample);
    sample.plan_output({dtype_.value_or(array.dtype()), array.shape()});
  }

  void run(const SampleContext& sample) const override {
    const NpyFile array = array_of(sample);
    read_numpy_region(array, whole_region(array.shape()), 0, sample.output());
  }

 private:
  NpyFile array_of(const SampleContext& sample) const {
    const std::string_view bytes = bytes_of(sample.input());
    return {ByteSource::of(std::as_bytes(std::span(bytes))), *key_};
  }

  Arg<DType> dtype_{this, "dtype",
                    "The output's type, converted to as by `cast`; by default the file's."};
  Arg<std::string> key_{this, "key", "The array to take from .npz files that hold several."};
};

FEEDLINE_OPERATOR(NumpyDecoder,
                  Schema("decoders.numpy", "Turns the bytes of a .npy or .npz file into its array.")
                      .cpu()
                      .inputs(1, 1, {InputUse::parameter}));

}  // namespace
}  // namespace feedline
