#include "io/text.h"
#include "ops/decoders/number_output.h"
#include "ops/shared/byte_input.h"

namespace feedline {
namespace {

class NumbersDecoder final : public Operator {
 public:
  void configure(const NodeSetup&) override { output_.check(); }

  void run(const SampleContext& sample) const override {
    const std::string text = to_utf8(std::string(bytes_of(sample.input())));
    std::vector<Number> numbers;
    if (const std::string_view word = parse_numbers(text, ",;", numbers); !word.empty()) {
      fail_data("expected a number on line {}, got {}", line_at(text, word.data() - text.data()),
                excerpt(word));
    }
    output_.write(sample, numbers, *dtype_, {std::ssize(numbers)});
  }

 private:
  Arg<DType> dtype_{this, "dtype", DType::int32,
                    "The output's type. A number that an integer type cannot hold is an error."};
  NumberOutput output_{this};
};

FEEDLINE_OPERATOR(NumbersDecoder,
                  Schema("decoders.numbers",
                         "Turns numbers written as text, such as a .cls file, into a vector.\n\n"
                         "White space, commas, semicolons and square brackets part them.")
                      .cpu()
                      .computed());

}  // namespace
}  // namespace feedline
