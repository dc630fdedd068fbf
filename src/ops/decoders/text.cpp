#include "io/text.h"

#include "ops/shared/byte_input.h"

namespace feedline {
namespace {

class TextDecoder final : public Operator {
 public:
  void run(const SampleContext& sample) const override {
    const std::string text = to_utf8(std::string(bytes_of(sample.input())));
    check_utf8(text);
    output_text(sample, *strip_ ? stripped(text) : text);
  }

 private:
  Arg<bool> strip_{this, "strip", false, "Whether to drop white space at both ends."};
};

FEEDLINE_OPERATOR(
    TextDecoder,
    Schema("decoders.text",
           "Turns bytes, such as a caption's, into text, which `Loader` yields as str.\n\n"
           "They are UTF-8, or UTF-16 or UTF-32 with a byte order mark. The output is "
           "UTF-8 with the layout \"U\".")
        .cpu()
        .computed());

}  // namespace
}  // namespace feedline
