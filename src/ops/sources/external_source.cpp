#include <atomic>
#include <deque>

#include "core/fail.h"
#include "core/limits.h"
#include "device/runtime.h"
#include "device/transfer.h"
#include "feedline/operator.h"
#include "ops/sources/feed_copier.h"

namespace feedline {
namespace {

class ExternalSource final : public Operator, public FedSource {
 public:
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    if (ndim_.given() && (*ndim_ < 0 || *ndim_ > kMaxRank)) {
      fail_argument("expected `ndim` from 0 to {}, got {}", kMaxRank, *ndim_);
    }
    if (ndim_.given() && !layout_->empty() && layout_->size() != *ndim_) {
      fail_argument(R"(expected a `layout` of {} letters, as `ndim` says, got "{}")", *ndim_,
                    layout_->view());
    }
  }

  InputDeclaration declaration() const override {
    InputDeclaration declared{.layout = *layout_};
    if (dtype_.given()) declared.dtype = *dtype_;
    if (ndim_.given() || !layout_->empty()) declared.rank = ndim_.value_or(layout_->size());
    return declared;
  }

  ProvidedBatch accept(std::span<const ArrayView> arrays, const FeedOptions& options, Memory wanted,
                       int device_id) const override {
    std::vector<Tensor> samples;
    samples.reserve(arrays.size());
    for (const ArrayView& array : arrays) {
      Tensor& sample = samples.emplace_back(array.tensor);
      if (!layout_->empty()) sample.layout = *layout_;
      if (!options.layout.empty()) sample.layout = options.layout;
      sample.reused |= *repeat_last_;
      check_same_kind(samples.front(), sample);
      if (sample.data == nullptr && sample.bytes() > 0) {
        fail_argument("expected data for a sample of shape {}, got a null pointer",
                      to_string(sample.shape));
      }
    }
    if (!samples.empty()) check_kind(samples.front());
    const bool no_copy = options.no_copy.value_or(*no_copy_);
    if (!no_copy) check_room();
    return copier_.take({arrays, std::move(samples), options, wanted, device_id, no_copy});
  }

  void push(ProvidedBatch batch) override {
    queued_bytes_ += queue_.emplace_back(std::move(batch)).bytes;
  }
  void put_back(ProvidedBatch batch) override {
    queued_bytes_ += queue_.emplace_front(std::move(batch)).bytes;
  }
  void clear() override {
    queue_.clear();
    queued_bytes_ = 0;
  }
  bool is_blocking() const override { return *blocking_; }
  bool has_batch(bool demanded) const override { return !queue_.empty() || (demanded && last_); }

  ProvidedBatch take_batch() override {
    if (queue_.empty()) return *last_;
    ProvidedBatch batch = std::move(queue_.front().provided);
    queued_bytes_ -= queue_.front().bytes;
    queue_.pop_front();
    if (*repeat_last_) last_.emplace(batch).is_repeat = true;
    return batch;
  }

  void launch(const BatchContext& batch) const override {
    const Batch& fed = batch.provided().batch;
    const std::shared_ptr<void>& ready = batch.provided().ready;
    if (fed.device() != device_) return upload(fed, batch);
    if (ready) cuda::stream_wait_event(batch.gpu().stream(), ready.get());
    for (const SampleContext& sample : batch.samples()) sample.set_output(fed[sample.index()]);
  }

 private:
  struct Queued {
    explicit Queued(ProvidedBatch batch) : provided(std::move(batch)) {}
    ProvidedBatch provided;
    int64_t bytes = static_cast<int64_t>(provided.batch.bytes());
  };

  // A thread that feeds faster than batches are taken would otherwise fill the machine.
  void check_room() const {
    const int64_t queued = queued_bytes_, most = limit_of(Limit::queued_bytes);
    if (queued <= most) return;
    fail(ErrorKind::out_of_memory,
         "expected at most {} bytes of fed batches to be waiting, got {}; take some first, or {}",
         most, queued, how_to_raise(Limit::queued_bytes));
  }

  static void upload(const Batch& fed, const BatchContext& batch) {
    const Buffer block = allocate(Memory::gpu, fed.bytes(), batch.gpu().device_id());
    std::vector<const Tensor*> on_host;
    std::byte* next = block.get();
    for (const SampleContext& sample : batch.samples()) {
      const Tensor& input = *on_host.emplace_back(&fed[sample.index()]);
      sample.set_output({input.desc(), next, block, input.source});
      next += input.bytes();
    }
    copy_packed(on_host, Device::cpu, block.get(), batch.gpu());
  }

  void check_kind(const TensorDesc& sample) const {
    if (dtype_.given() && sample.dtype != *dtype_) {
      fail_argument("expected {}, as `dtype` says, got {}", to_string(*dtype_),
                    to_string(sample.dtype));
    }
    if (ndim_.given() && sample.shape.rank() != *ndim_) {
      fail_argument("expected samples with {} axes, as `ndim` says, got shape {}", *ndim_,
                    to_string(sample.shape));
    }
    if (!layout_->empty() && sample.layout != *layout_) {
      fail_argument(R"(expected the layout "{}", got "{}")", layout_->view(), sample.layout.view());
    }
    if (!sample.layout.empty() && sample.layout.size() != sample.shape.rank()) {
      fail_argument(R"(expected samples with {} axes, for the layout "{}", got shape {})",
                    sample.layout.size(), sample.layout.view(), to_string(sample.shape));
    }
    const std::lock_guard lock(first_mutex_);
    if (!first_) first_ = sample;
    if (sample.dtype != first_->dtype || sample.shape.rank() != first_->shape.rank()) {
      fail_argument("expected {} with {} axes, as in the batches before, got {} of shape {}",
                    to_string(first_->dtype), first_->shape.rank(), to_string(sample.dtype),
                    to_string(sample.shape));
    }
  }

  Arg<DType> dtype_{this, "dtype", "The type that the data must have."};
  Arg<int> ndim_{this, "ndim", "The number of axes that each sample must have."};
  Arg<Layout> layout_{this, "layout", "The layout of each sample."};
  Arg<bool> no_copy_{this, "no_copy", false,
                     "Whether to use the fed memory itself where it is dense and on the right "
                     "device. It must then stay unchanged for as long as anything made from it is "
                     "in use."};
  Arg<bool> blocking_{this, "blocking", false,
                      "Whether running waits for another thread to feed a batch, instead of "
                      "failing."};
  Arg<bool> repeat_last_{this, "repeat_last", false,
                         "Whether to use the last batch again when none has been fed."};

  Device device_ = Device::cpu;
  mutable FeedCopier copier_;
  mutable std::mutex first_mutex_;
  mutable std::optional<TensorDesc> first_;
  std::deque<Queued> queue_;
  std::atomic<int64_t> queued_bytes_ = 0;
  std::optional<ProvidedBatch> last_;
};

FEEDLINE_OPERATOR(ExternalSource,
                  Schema("external_source", "Brings the user's own data into the pipeline.")
                      .cpu()
                      .gpu()
                      .inputs(0, 0)
                      .whole_batch());

}  // namespace
}  // namespace feedline
