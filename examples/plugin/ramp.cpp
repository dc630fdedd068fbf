// A source of whole batches, which sets each iteration's batch size.
#include <feedline/operator.h>
#include <feedline/source.h>

namespace {

using namespace feedline;

class Ramp final : public Operator, public BatchSource {
 public:
  void open(const PipelineSetup& setup) override { largest_ = setup.max_batch_size; }

  bool has_batch(bool /*demanded*/) const override { return true; }

  ProvidedBatch take_batch() override {
    std::vector<Tensor> samples(step_ % largest_ + 1);
    const Buffer block = allocate(Memory::host, samples.size() * sizeof step_);
    for (size_t i = 0; i < samples.size(); ++i) {
      samples[i] = {{DType::int64}, block.get() + i * sizeof step_, block};
      *samples[i].as<int64_t>() = step_;
    }
    ++step_;
    return {{std::move(samples), Device::cpu}};
  }

  void put_back(ProvidedBatch /*batch*/) override { --step_; }

  // The source has moved on by now, so the iteration's own batch comes from the context.
  void launch(const BatchContext& batch) const override {
    for (const SampleContext& sample : batch.samples()) {
      sample.set_output(batch.provided().batch[sample.index()]);
    }
  }

 private:
  int largest_ = 1;
  int64_t step_ = 0;
};

FEEDLINE_OPERATOR(Ramp, Schema("example.ramp", "The step's number, in batches of 1, 2, 3...")
                            .cpu()
                            .inputs(0, 0)
                            .whole_batch());

}  // namespace
