#include "ops/decoders/decoding.h"

#include <utility>

#include "core/fail.h"
#include "device/transfer.h"

namespace feedline {
namespace {

// A batch of camera files would otherwise take tens of gigabytes at once. A sample needs about
// twice its pixels and three times its file.
constexpr size_t kScratchForAPart = size_t{512} << 20;

// Pinned memory cannot be swapped, and beside decoding so much on the CPU a slower upload is free.
constexpr size_t kLargestPinnedImage = size_t{4} << 20;

bool is_flagged(const Decoding& decoding) {
  return decoding.verdict != nullptr && *decoding.verdict != jpeg::GpuVerdict::ok;
}

}  // namespace

Bytes encoded_bytes(const Tensor& input) {
  if (input.dtype != DType::uint8 || input.shape.rank() != 1) {
    fail_argument("expected a file's bytes as a uint8 vector, got {} of shape {}",
                  to_string(input.dtype), to_string(input.shape));
  }
  return {input.as<uint8_t>(), static_cast<size_t>(input.shape[0])};
}

void DecodingOperator::decode_on_cpu(const SampleContext& sample, uint8_t* pixels) const {
  const DecodePlan& plan = decoding(sample).plan;
  if (plan.bytes() == 0) return;
  decode_image(encoded_bytes(sample.input()), plan.info, plan.window, plan.type, pixels);
}

void DecodingOperator::fall_back(const SampleContext& sample) const {
  Decoding& state = decoding(sample);
  state.verdict = nullptr;
  const size_t bytes = state.plan.bytes();
  const Memory memory = bytes <= kLargestPinnedImage ? Memory::pinned : Memory::host;
  state.on_host = reinterpret_cast<uint8_t*>(sample.temporary(memory, bytes));
  sample.note_cpu_fallback();
  decode_on_cpu(sample, state.on_host);
}

void DecodingOperator::prepare(const SampleContext& sample) const {
  Decoding& state = decoding(sample);
  state.on_host = nullptr;
  state.verdict = nullptr;
  if (state.plan.bytes() == 0) return;
  if (state.plan.info.format == ImageFormat::jpeg) {
    const Bytes file = encoded_bytes(sample.input());
    state.header = jpeg::parse_header(file);
    if (jpeg::gpu_can_decode(state.header, file.size(), state.plan.type)) return;
  }
  fall_back(sample);
}

void DecodingOperator::launch(const BatchContext& batch) const {
  std::vector<SampleContext> part;
  part.reserve(batch.size());
  size_t part_bytes = 0;
  const auto flush = [&] {
    if (!part.empty()) batch.gpu().with_own_scratch([&] { launch_part(part, batch.gpu()); });
    part.clear();
    part_bytes = 0;
  };
  for (const SampleContext& sample : batch.samples()) {
    const Decoding& state = decoding(sample);
    if (batch.is_redo() && state.on_host == nullptr) continue;  // It came out right.
    const size_t bytes = 2 * state.plan.bytes() + 3 * sample.input().shape[0];
    if (part_bytes + bytes > kScratchForAPart) flush();
    part.push_back(sample);
    part_bytes += bytes;
  }
  flush();
}

void DecodingOperator::launch_decoding(std::span<const SampleContext> samples,
                                       GpuQueue& queue) const {
  std::vector<Decoding*> states;
  std::vector<const Tensor*> files;
  states.reserve(samples.size());
  files.reserve(samples.size());
  for (const SampleContext& sample : samples) {
    Decoding& state = decoding(sample);
    if (state.on_host != nullptr) {
      queue.copy(state.on_gpu, std::exchange(state.on_host, nullptr), state.plan.bytes());
    } else if (state.plan.bytes() > 0) {
      states.push_back(&state);
      files.push_back(&sample.input());
    }
  }
  if (states.empty()) return;

  const std::vector<const std::byte*> uploaded = upload_in_place(files, queue);
  std::vector<jpeg::GpuJob> jobs(states.size());
  for (size_t i = 0; i < jobs.size(); ++i) {
    const Decoding& state = *states[i];
    jobs[i] = {&state.header,
               reinterpret_cast<const uint8_t*>(uploaded[i]),
               static_cast<size_t>(files[i]->shape[0]),
               state.plan.window,
               state.plan.type,
               state.on_gpu};
  }
  const std::span<const jpeg::GpuVerdict> verdicts = jpeg::decode_on_gpu(jobs, queue);
  for (size_t i = 0; i < jobs.size(); ++i) states[i]->verdict = &verdicts[i];
}

bool DecodingOperator::verify(const BatchContext& batch) const {
  return std::ranges::none_of(batch.samples(),
                              [&](const SampleContext& s) { return is_flagged(decoding(s)); });
}

void DecodingOperator::recover(const SampleContext& sample) const {
  if (is_flagged(decoding(sample))) fall_back(sample);
}

}  // namespace feedline
