#include "ops/video/clip_reader.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/fail.h"
#include "core/warnings.h"
#include "kernels/copy/dense.h"

namespace feedline {

struct ClipReader::State {
  Clip clip;
  int64_t entry = 0;
  int32_t label = 0;
  int32_t first_frame = 0;
  std::vector<double> times;
};

Schema ClipReader::schema(std::string_view name, std::string_view doc) {
  const std::string whole = fmt::format(
      "{}\n\nThe outputs are upright frames in the layout FHWC, then any labels, frame numbers and "
      "timestamps. Each video is read through once as the pipeline is built. One that cannot be "
      "read counts as one sample, which fails; one that is too short for a clip counts as none, "
      "with a warning.",
      doc);
  return Schema(name, whole).cpu().gpu().inputs(0, 0).random().reads_files();
}

void ClipReader::configure(const NodeSetup& setup) {
  Reader::configure(setup);
  files_.check();
  device_.configure(setup);
  checked_frame_count(*sequence_length_, 1, sequence_length_.name());
  checked_frame_count(*stride_, 1, stride_.name());
  if (*image_type_ != ImageType::rgb && *image_type_ != ImageType::ycbcr) {
    fail_argument("expected `image_type` to be RGB or YCbCr, got another");
  }
}

int ClipReader::output_count() const {
  return 1 + int{files_.has_labels()} + int{*frame_numbers_} + int{*timestamps_};
}

void ClipReader::open(const PipelineSetup& setup) {
  device_.open(setup);
  files_.open();
  first_records_ = {0};
  int longest = 0;
  std::vector<int64_t> too_short;
  for (int64_t entry = 0; entry < files_.entries().size(); ++entry) {
    int64_t clips = 1;
    if (!files_.video(entry).fault) {
      const auto [begin, end] = range_of(entry);
      clips = end > begin ? count_clips(end - begin) : 0;
      longest = std::max(longest, end - begin);
    }
    if (clips == 0) too_short.push_back(entry);
    first_records_.push_back(first_records_.back() + clips);
  }
  if (record_count() == 0) {
    fail_data("expected a video long enough for {} frames that are {} apart, got at most {} frames",
              *sequence_length_, *stride_, longest);
  }
  if (too_short.empty()) return;
  report_warning(fmt::format(
      "{} of {} videos give no clip, being too short for {} frames that are {} apart; the first is "
      "\"{}\"",
      too_short.size(), files_.entries().size(), *sequence_length_, *stride_,
      files_.entries().source(too_short.front()).name()));
}

FrameRange ClipReader::range_of(int64_t entry) const {
  const video::FrameTimes& times = files_.video(entry).index.times;
  const BoundRules rules = bound_rules();
  const auto frame_at = [&](double bound, bool rounds_up) {
    if (bound < 0) bound += rules.counts_frames ? times.count() : times.duration();
    const double position = rules.counts_frames ? bound : times.position_of(bound);
    return static_cast<int>(std::clamp<double>(
        rounds_up ? std::ceil(position) : std::floor(position), 0, times.count()));
  };
  const auto [start, end] = files_.bounds(entry);
  return {start == 0 ? 0 : frame_at(start, rules.rounds_start_up),
          end == 0 ? times.count() : frame_at(end, rules.rounds_end_up)};
}

int64_t ClipReader::entry_of(int64_t record) const {
  return std::ranges::upper_bound(first_records_, record) - first_records_.begin() - 1;
}

uint64_t ClipReader::fingerprint() const {
  uint64_t hash = files_.entries().fingerprint();
  for (const int64_t first : first_records_) hash = mix_key(hash, first);
  return hash;
}

Shape ClipReader::extent(int64_t record) const {
  const video::VideoIndex& index = files_.video(entry_of(record)).index;
  return {std::max(index.upright_height(), 1), std::max(index.upright_width(), 1)};
}

void ClipReader::plan(const SampleContext& sample) const {
  State& state = sample.state<State>();
  const int64_t entry = state.entry = entry_of(sample.record());
  sample.set_source(files_.entries().source(entry));
  const VideoFiles::Video& video = files_.video(entry);
  if (video.fault) std::rethrow_exception(video.fault);

  const FrameRange range = range_of(entry);
  state.label = files_.label(entry);
  state.first_frame =
      static_cast<int32_t>(range.begin + (sample.record() - first_records_[entry]) * step());
  Clip::Plan plan{&video.index,
                  strided_frames(state.first_frame, *sequence_length_, *stride_, range, padding()),
                  {.is_ycbcr = *image_type_ == ImageType::ycbcr}};
  complete(plan, sample);
  state.times.clear();
  for (const int frame : plan.frames) {
    state.times.push_back(frame == kFillFrame ? -1 : video.index.times.at(frame));
  }
  state.clip.plan(std::move(plan), sample);

  int output = 1;
  if (files_.has_labels()) sample.plan_output({DType::int32, {1}}, output++);
  if (*frame_numbers_) sample.plan_output({DType::int32, {1}}, output++);
  if (*timestamps_) sample.plan_output({DType::float64, {*sequence_length_}}, output);
}

template <class Copy>
void ClipReader::copy_notes(const SampleContext& sample, const Copy& copy) const {
  const State& state = sample.state<State>();
  int next = 1;
  const auto give = [&](const void* from) {
    const Tensor& output = sample.output(next++);
    copy(output.data, static_cast<const std::byte*>(from), output.bytes());
  };
  if (files_.has_labels()) give(&state.label);
  if (*frame_numbers_) give(&state.first_frame);
  if (*timestamps_) give(state.times.data());
}

void ClipReader::prepare(const SampleContext& sample) const {
  State& state = sample.state<State>();
  device_.decode(state.clip, [&] { return files_.open_bytes(state.entry); }, sample);
}

void ClipReader::run(const SampleContext& sample) const {
  prepare(sample);
  copy_notes(sample, [](std::byte* to, const std::byte* from, size_t bytes) {
    std::memcpy(to, from, bytes);
  });
}

void ClipReader::launch(const BatchContext& batch) const {
  GpuQueue& queue = batch.gpu();
  std::vector<ByteCopy> notes;
  for (const SampleContext& sample : batch.samples()) {
    sample.state<State>().clip.launch(sample, queue);
    copy_notes(sample, [&](std::byte* to, const std::byte* from, size_t bytes) {
      auto* pinned = queue.pinned<std::byte>(bytes);
      std::memcpy(pinned, from, bytes);
      notes.push_back({to, pinned, bytes});
    });
  }
  copy_ranges(notes, queue);
}

}  // namespace feedline
