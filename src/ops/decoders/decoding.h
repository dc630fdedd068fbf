// The work of decoding, shared by the decoder operators and by the chains that they are fused into.
#pragma once

#include "codecs/jpeg/gpu/decoder.h"
#include "feedline/operator.h"
#include "ops/decoders/decode_plan.h"

namespace feedline {

/// One sample on its way through a `DecodingOperator`.
struct Decoding {
  DecodePlan plan;
  // The rest is for the GPU.
  jpeg::Header header;
  uint8_t* on_host = nullptr;  ///< The unfinished pixels, if the CPU decoded them.
  uint8_t* on_gpu = nullptr;   ///< Where the finished pixels are to go.
  const jpeg::GpuVerdict* verdict = nullptr;
};

/// An operator whose first input is an encoded image, and whose `plan` fills `decoding().plan`.
/// On the GPU, files that the CUDA decoder refuses or flags are decoded by the CPU and uploaded.
class DecodingOperator : public Operator {
 public:
  void prepare(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;
  bool verify(const BatchContext& batch) const final;
  void recover(const SampleContext& sample) const final;

  static Schema schema(std::string_view name, std::string_view doc) {
    return Schema(name, doc).cpu().mixed().inputs(1, 1, {InputUse::encoded}).late_verdict();
  }

 protected:
  virtual Decoding& decoding(const SampleContext& sample) const { return sample.state<Decoding>(); }
  void decode_on_cpu(const SampleContext& sample, uint8_t* pixels) const;
  /// Queues all work for some of a batch's samples, around a call of `launch_decoding`.
  virtual void launch_part(std::span<const SampleContext> samples, GpuQueue& queue) const = 0;
  /// Queues the decoding of each sample to its `on_gpu`.
  void launch_decoding(std::span<const SampleContext> samples, GpuQueue& queue) const;

 private:
  void fall_back(const SampleContext& sample) const;
};

/// The bytes of an input that holds a file.
Bytes encoded_bytes(const Tensor& input);

}  // namespace feedline
