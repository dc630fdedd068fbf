#include "ops/decoders/decoding.h"

#include <utility>

#include "core/fail.h"
#include "device/transfer.h"
#include "ops/shared/byte_input.h"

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

void decode_unfinished(const SampleContext& sample, const DecodePlan& plan, uint8_t* pixels) {
  decode_image(encoded_bytes(sample.input()), plan.info, plan.decoded_window(), plan.options,
               pixels);
}

}  // namespace

Bytes encoded_bytes(const Tensor& input) { return {input.as<uint8_t>(), bytes_of(input).size()}; }

void DecodingOperator::decode_on_cpu(const SampleContext& sample, uint8_t* pixels) const {
  const DecodePlan& plan = decoding(sample).plan;
  if (plan.bytes() == 0) return;
  if (!plan.needs_finishing()) return decode_unfinished(sample, plan, pixels);
  const Buffer scratch = allocate(Memory::host, plan.decoded_bytes());
  auto* const decoded = reinterpret_cast<uint8_t*>(scratch.get());
  decode_unfinished(sample, plan, decoded);
  finish_image({&plan, decoded, pixels});
}

void DecodingOperator::fall_back(const SampleContext& sample) const {
  Decoding& state = decoding(sample);
  state.verdict = nullptr;
  const size_t bytes = state.plan.decoded_bytes();
  const Memory memory = bytes <= kLargestPinnedImage ? Memory::pinned : Memory::host;
  state.on_host = reinterpret_cast<uint8_t*>(sample.temporary(memory, bytes));
  sample.note_cpu_fallback();
  decode_unfinished(sample, state.plan, state.on_host);
}

void DecodingOperator::prepare(const SampleContext& sample) const {
  Decoding& state = decoding(sample);
  state.on_host = nullptr;
  state.verdict = nullptr;
  if (state.plan.bytes() == 0) return;
  if (state.plan.info.format == ImageFormat::jpeg) {
    const Bytes file = encoded_bytes(sample.input());
    state.header = jpeg::parse_header(file);
    if (jpeg::gpu_can_decode(state.header, file.size(), state.plan.options.type)) return;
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
    const size_t copies = state.plan.needs_finishing() ? 3 : 2;
    const size_t bytes = copies * state.plan.decoded_bytes() + 3 * sample.input().shape[0];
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
  std::vector<jpeg::GpuJob> jobs;
  std::vector<Finishing> unfinished;
  states.reserve(samples.size());
  files.reserve(samples.size());
  jobs.reserve(samples.size());
  for (const SampleContext& sample : samples) {
    Decoding& state = decoding(sample);
    const DecodePlan& plan = state.plan;
    if (plan.bytes() == 0) continue;
    uint8_t* decoded = state.on_gpu;
    if (plan.needs_finishing()) {
      decoded = queue.scratch<uint8_t>(plan.decoded_bytes());
      unfinished.push_back({&plan, decoded, state.on_gpu});
    }
    if (state.on_host != nullptr) {
      queue.copy(decoded, std::exchange(state.on_host, nullptr), plan.decoded_bytes());
      continue;
    }
    states.push_back(&state);
    files.push_back(&sample.input());
    jobs.push_back({&state.header, nullptr, static_cast<size_t>(sample.input().shape[0]),
                    plan.decoded_window(), plan.options.type, decoded});
  }
  if (!jobs.empty()) {
    const std::vector<const std::byte*> uploaded = upload_in_place(files, queue);
    for (size_t i = 0; i < jobs.size(); ++i) {
      jobs[i].file = reinterpret_cast<const uint8_t*>(uploaded[i]);
    }
    const std::span<const jpeg::GpuVerdict> verdicts = jpeg::decode_on_gpu(jobs, queue);
    for (size_t i = 0; i < jobs.size(); ++i) states[i]->verdict = &verdicts[i];
  }
  finish_images(unfinished, queue);
}

bool DecodingOperator::verify(const BatchContext& batch) const {
  return std::ranges::none_of(batch.samples(),
                              [&](const SampleContext& s) { return is_flagged(decoding(s)); });
}

void DecodingOperator::recover(const SampleContext& sample) const {
  if (is_flagged(decoding(sample))) fall_back(sample);
}

}  // namespace feedline
