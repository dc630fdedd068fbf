#include "core/fail.h"
#include "ops/tensor/collage.h"

namespace feedline {
namespace {

void check_frame(const TensorDesc& sequence, int frame, std::string_view argument) {
  if (sequence.shape.rank() == 0 || (!sequence.layout.empty() && sequence.layout[0] != 'F')) {
    fail_argument(R"(expected a sequence, with frames (F) first, got shape {} and layout "{}")",
                  to_string(sequence.shape), sequence.layout.view());
  }
  if (frame < 0 || frame >= sequence.shape[0]) {
    fail_data("expected `{}` within a sequence of {} frames, got {}", argument, sequence.shape[0],
              frame);
  }
}

class ElementExtract : public Operator {
  void configure(const NodeSetup&) override {
    if (frames_->empty()) fail_argument("expected `element_map` to list a frame, got none");
  }
  int output_count() const override { return static_cast<int>(frames_->size()); }

  void launch(const BatchContext& batch) const override {
    batch.for_each([&](const SampleContext& sample) {
      for (int output = 0; output < output_count(); ++output) {
        Tensor frame = sample.input();
        check_frame(frame, (*frames_)[output], frames_.name());
        frame.shape = Shape(std::span(frame.shape.begin() + 1, frame.shape.end()));
        if (!frame.layout.empty()) frame.layout = frame.layout.view().substr(1);
        frame.data += (*frames_)[output] * frame.bytes();
        sample.set_output(std::move(frame), output);
      }
    });
  }

  Arg<std::vector<int>> frames_{this, "element_map", required, "The frame that each output is."};
};

class SequenceRearrange : public CollageOperator {
  void describe(const SampleContext& sample, Collage& collage) const override {
    const std::vector<int> order = order_(sample);
    if (order.empty()) fail_argument("expected `new_order` to list a frame, got none");
    const TensorDesc& input = sample.input();
    for (int place = 0; place < std::ssize(order); ++place) {
      check_frame(input, order[place], order_.name());
      collage.add_whole(0, input.shape, 0, place);
      collage.pieces.back().source_anchor[0] = order[place];
      collage.pieces.back().target.extent[0] = 1;
    }
    collage.output.shape[0] = std::ssize(order);
  }

  SampleArg<std::vector<int>> order_{
      this, "new_order", required,
      "The input frame that each output frame is. Frames may be repeated or left out."};
};

FEEDLINE_OPERATOR(ElementExtract,
                  Schema("element_extract",
                         "Gives frames of a sequence as separate outputs, with no copy.")
                      .cpu()
                      .gpu()
                      .whole_batch());
FEEDLINE_OPERATOR(SequenceRearrange,
                  Schema("sequence_rearrange", "Reorders the frames of a sequence.").cpu().gpu());

}  // namespace
}  // namespace feedline
