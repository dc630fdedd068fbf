#include "exec/toy_operators.h"

#include <deque>
#include <thread>

#include "feedline/operator.h"

namespace feedline::toy {

std::atomic<int> record_calls = 0;
std::atomic<bool> record_saw_disorder = false;

namespace {

int64_t& value(const Tensor& tensor) { return *tensor.as<int64_t>(); }

class Count final : public Operator, public RecordSource {
  int64_t record_count() const override { return *count_; }
  Sampling sampling() const override { return {}; }
  void run(const SampleContext& sample) const override {
    sample.set_source({"record " + std::to_string(sample.record())});
    value(sample.allocate_output({DType::int64})) = sample.record();
  }
  Arg<int64_t> count_{this, "count", 1'000'000, "The number of records."};
};
FEEDLINE_OPERATOR(Count,
                  Schema("toy.count", "Each record's number.").cpu().inputs(0, 0).computed());

class Add final : public Operator {
  void plan(const SampleContext& sample) const override { sample.plan_output(sample.input()); }
  void run(const SampleContext& sample) const override {
    const int64_t input = value(sample.input());
    if (refuse_.given() && input % *refuse_ == *refuse_ - 1) {
      throw Error(ErrorKind::bad_data, "refused " + std::to_string(input));
    }
    // Uneven pauses make iterations overtake each other, and make waking threads worthwhile.
    if (*dawdle_) std::this_thread::sleep_for(std::chrono::microseconds(input * 37 % 200));
    value(sample.output()) = input + amount_(sample);
  }
  SampleArg<int64_t> amount_{this, "amount", 0, "What to add."};
  Arg<int64_t> refuse_{this, "refuse", "The last of every so many values fails."};
  Arg<bool> dawdle_{this, "dawdle", false, "Whether to take some time."};
};
FEEDLINE_OPERATOR(Add, Schema("toy.add", "Adds.").cpu());

class Record final : public Operator {
  int output_count() const override { return 0; }
  void launch(const BatchContext& batch) const override {
    ++record_calls;
    const int64_t first = value(batch.samples().front().input());
    if (first < last_) record_saw_disorder = true;
    last_ = first;
  }
  mutable int64_t last_ = 0;  // Not atomic: ThreadSanitizer checks that calls never overlap.
};
FEEDLINE_OPERATOR(Record, Schema("toy.record", "Watches its calls.").cpu().calls_back());

class Liar final : public Operator {
  void launch(const BatchContext& batch) const override {
    for (const SampleContext& sample : batch.samples().subspan(*skip_)) {
      value(sample.allocate_output({DType::int64})) = 0;
    }
  }
  Arg<int> skip_{this, "skip", 0, "How many samples to leave without an output."};
};
FEEDLINE_OPERATOR(
    Liar,
    Schema("toy.liar", "Scatters its samples.").cpu().whole_batch().claim(Contiguity::always));

class Sizes final : public Operator, public BatchSource {
  void open(const PipelineSetup&) override { left_.assign(sizes_->begin(), sizes_->end()); }
  bool has_batch(bool) const override { return !left_.empty(); }
  ProvidedBatch take_batch() override {
    const int size = left_.front();
    left_.pop_front();
    return {{std::vector<Tensor>(size), Device::cpu}};
  }
  void put_back(ProvidedBatch batch) override { left_.push_front(batch.batch.size()); }
  void launch(const BatchContext& batch) const override {
    for (const SampleContext& sample : batch.samples()) {
      value(sample.allocate_output({DType::int64})) = batch.size();
    }
  }
  Arg<std::vector<int>> sizes_{this, "sizes", required, "The size of each batch."};
  std::deque<int> left_;
};
FEEDLINE_OPERATOR(Sizes, Schema("toy.sizes", "Sets batch sizes.").cpu().inputs(0, 0).whole_batch());

}  // namespace
}  // namespace feedline::toy
