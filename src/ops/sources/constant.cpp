#include <cstring>

#include "core/fail.h"
#include "device/transfer.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

class Constant final : public Operator {
 public:
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    value_ = {{*dtype_, Shape(*shape_), *layout_}};
    if (data_->size() != value_.bytes()) {
      fail_argument("expected {} bytes for {} of shape {}, got {}", value_.bytes(),
                    to_string(*dtype_), to_string(value_.shape), data_->size());
    }
    if (!layout_->empty() && layout_->size() != value_.shape.rank()) {
      fail_argument(R"(expected a layout with one letter for each axis of {}, got "{}")",
                    to_string(value_.shape), layout_->view());
    }
  }

  void open(const PipelineSetup& setup) override {
    const Buffer buffer = allocate(Memory::host, value_.bytes());
    std::memcpy(buffer.get(), data_.take().data(), value_.bytes());
    value_.data = buffer.get();
    value_.owner = buffer;
    value_.reused = true;
    if (device_ == Device::gpu) {
      value_ = copy_batch({{value_}, Device::cpu}, Device::gpu, setup.device_id)[0];
    }
  }

  void launch(const BatchContext& batch) const override {
    for (const SampleContext& sample : batch.samples()) sample.set_output(value_);
  }

 private:
  Arg<std::string> data_{this, "data", required, "The elements' bytes, in row-major order."};
  Arg<DType> dtype_{this, "dtype", required, "The type of the elements."};
  Arg<std::vector<int64_t>> shape_{this, "shape", "The shape; none for a scalar."};
  Arg<Layout> layout_{this, "layout", "The layout."};
  Device device_ = Device::cpu;
  Tensor value_;
};

FEEDLINE_OPERATOR(
    Constant,
    Schema("_constant", "The same array for every sample.").cpu().gpu().inputs(0, 0).whole_batch());

}  // namespace
}  // namespace feedline
