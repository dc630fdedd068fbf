#include <algorithm>

#include "core/fail.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

class GetProperty final : public Operator {
 public:
  void configure(const NodeSetup&) override {
    if (*key_ != "source_info" && *key_ != "layout" && *key_ != "index") {
      fail_argument(R"(expected `key` to be "source_info", "layout" or "index", got "{}")", *key_);
    }
  }

  void run(const SampleContext& sample) const override {
    const Tensor& input = sample.input();
    if (*key_ == "index") {
      if (!input.source || input.source->record < 0) {
        fail_argument("expected a sample from a reader that numbers its records, got another");
      }
      *sample.allocate_output({DType::int64, {}}).as<int64_t>() = input.source->record;
      return;
    }
    const std::string_view text = *key_ == "layout" ? input.layout.view()
                                  : input.source    ? input.source->name()
                                                    : "";
    std::ranges::copy(text, sample.allocate_output({DType::uint8, {std::ssize(text)}}).as<char>());
  }

 private:
  Arg<std::string> key_{
      this, "key", required,
      "\"source_info\" for the bytes of the name of the sample's file, \"layout\" "
      "for those of its layout, or \"index\" for its number in the data set."};
};

FEEDLINE_OPERATOR(GetProperty,
                  Schema("get_property", "A fact about each sample, without reading its data.")
                      .cpu()
                      .gpu()
                      .computed()
                      .inputs(1, 1, {InputUse::shape}));

}  // namespace
}  // namespace feedline
