#include "device/transfer.h"

#include "graph/program.h"

namespace feedline {
namespace {

template <Device From>
class Transfer final : public Operator {
 public:
  void plan(const SampleContext& sample) const override { sample.plan_output(sample.input()); }

  void launch(const BatchContext& batch) const override {
    std::vector<const Tensor*> inputs;
    // The outputs lie end to end, except around a sample that failed after they were allocated.
    std::byte* begin = nullptr;
    std::byte* end = nullptr;
    for (const SampleContext& sample : batch.samples()) {
      if (sample.output().data != end) {
        copy_packed(inputs, From, begin, batch.gpu());
        inputs.clear();
        begin = end = sample.output().data;
      }
      inputs.push_back(&sample.input());
      end += sample.output().bytes();
    }
    copy_packed(inputs, From, begin, batch.gpu());
  }
};

using Upload = Transfer<Device::cpu>;
using Download = Transfer<Device::gpu>;

FEEDLINE_OPERATOR(Upload,
                  Schema(kUploadOp, "Copies to the GPU.").mixed().inputs(1, 1, {InputUse::upload}));
FEEDLINE_OPERATOR(Download, Schema(kDownloadOp, "Copies to the CPU.").gpu().downloads());

}  // namespace
}  // namespace feedline
