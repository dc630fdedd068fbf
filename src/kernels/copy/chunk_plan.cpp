#include "kernels/copy/chunk_plan.h"

namespace feedline::copy {
namespace {

// From an axis's first source to its last, in bytes.
int64_t source_reach(const CopyAxis& axis) {
  return std::max<int64_t>(axis.end - axis.begin - 1, 0) * axis.stride;
}

int chunk_length(const CopyJob& job, Carrier carrier) {
  if (carrier == Carrier::bits) return kUnitBytes / size_of(job.to_type);
  const bool narrow = std::max(size_of(job.from_type), size_of(job.to_type)) <= kNarrowSize;
  return narrow ? kNarrowChunk : kWideChunk;
}

// In elements, from the first to beyond the last.
int64_t output_span(const CopyJob& rows) {
  int64_t span = 1;
  for (const CopyAxis& axis : axes_of(rows)) {
    span += (axis.extent - 1) * axis.to_stride / size_of(rows.to_type);
  }
  return span;
}

ChunkAxis chunk_axis(const CopyAxis& axis, int size_shift) {
  return {static_cast<uint32_t>(axis.stride),
          Divisor(axis.extent),
          static_cast<int>(axis.begin),
          static_cast<int>(axis.end),
          axis.is_channel ? 1 : 0,
          static_cast<uint32_t>(axis.to_stride >> size_shift)};
}

ChunkJob chunk_job(const CopyJob& rows, int chunk_length, int first_channel) {
  const int to_shift = shift_of_size(size_of(rows.to_type));
  const CopyAxis &pixels = pixels_of(rows), &parts = parts_of(rows);
  const int64_t length = pixels.extent * parts.extent;
  int64_t row_count = 1;
  bool rows_align_alike = true;
  for (const CopyAxis& axis : axes_of(rows).first(rows.rank - 2)) {
    row_count *= axis.extent;
    rows_align_alike &= axis.extent == 1 || (axis.to_stride >> to_shift) % chunk_length == 0;
  }
  // How many elements of a row's first chunk may belong to the row before.
  const auto first = static_cast<int64_t>(reinterpret_cast<uintptr_t>(rows.to) /
                                          size_of(rows.to_type) % chunk_length);
  const int64_t lead = rows_align_alike ? first : chunk_length - 1;
  const int64_t chunks_per_row = (lead + length + chunk_length - 1) / chunk_length;

  ChunkJob job{
      .from = rows.from,
      .to = rows.to,
      .chunk_count = static_cast<uint32_t>(row_count * chunks_per_row),
      .chunks_per_row = Divisor(chunks_per_row),
      .row_length = static_cast<int>(length),
      .source_begin = static_cast<int>(pixels.begin * parts.extent),
      .source_end = static_cast<int>(pixels.end * parts.extent),
      .first_channel = first_channel,
      .from_type = rows.from_type,
      .to_type = rows.to_type,
      .normalizes = !rows.normalization.empty(),
      .truncates = rows.truncates,
      .dense_rows = has_dense_rows(rows),
      .reads_plane = parts.extent == 1 && pixels.stride == kPlaneStep * size_of(rows.from_type),
      .from_size_shift = shift_of_size(size_of(rows.from_type)),
      .to_size_shift = to_shift,
      .outer_rank = rows.rank - 2,
      .pixels = chunk_axis(pixels, to_shift),
      .parts = chunk_axis(parts, to_shift)};
  for (const CopyAxis& axis : axes_of(rows)) {
    const int64_t below = std::min<int64_t>(source_reach(axis), 0);
    job.from += below;
    job.origin -= static_cast<uint32_t>(below + axis.begin * axis.stride);
  }
  uint32_t pixel_starts = 1;
  for (int64_t bits = parts.extent; bits < 32; bits *= 2) pixel_starts |= pixel_starts << bits;
  job.pixel_ends = pixel_starts << (parts.extent - 1);
  job.sourced_parts = pixel_starts * ((1U << parts.end) - (1U << parts.begin));
  for (int i = 0; i < job.outer_rank; ++i) {
    job.outer[i] = chunk_axis(rows.axes[rows.rank - 3 - i], to_shift);
  }
  return job;
}

void add_pieces(const CopyJob& rows, int first_channel, int64_t limit, ChunkPlan& plan) {
  int64_t span = 0;
  for (const CopyAxis& axis : axes_of(rows)) span += std::abs(source_reach(axis));
  if (output_span(rows) <= limit && span <= limit) {
    plan.jobs.push_back(chunk_job(rows, plan.chunk_length, first_channel));
    return;
  }
  int outermost = 0;
  while (rows.axes[outermost].extent == 1) ++outermost;
  const CopyAxis& whole = rows.axes[outermost];
  const int64_t bounds[] = {0, whole.extent / 2, whole.extent};
  for (int half = 0; half < 2; ++half) {
    const int64_t start = bounds[half];
    CopyJob piece = rows;
    CopyAxis& axis = piece.axes[outermost];
    axis.extent = bounds[half + 1] - start;
    axis.begin = std::clamp<int64_t>(whole.begin - start, 0, axis.extent);
    axis.end = std::clamp<int64_t>(whole.end - start, 0, axis.extent);
    if (axis.begin < axis.end) piece.from += (start + axis.begin - whole.begin) * axis.stride;
    piece.to += start * whole.to_stride;
    add_pieces(piece, first_channel + static_cast<int>(axis.is_channel ? start : 0), limit, plan);
  }
}

void add_channels(const CopyJob& rows, std::vector<ChannelValues>& table) {
  if (rows.normalization.empty() && !is_padded(rows)) return;
  int64_t count = 1;
  for (const CopyAxis& axis : axes_of(rows)) {
    if (axis.is_channel) count = axis.extent;
  }
  for (int64_t channel = 0; channel < count; ++channel) {
    table.push_back({normalization_of(rows, channel), fill_bits(rows, channel)});
  }
}

}  // namespace

GpuPlan plan_gpu_copies(std::span<const CopyJob> jobs, int64_t limit) {
  GpuPlan all;
  std::vector<ChunkPlan>& plans = all.chunks;
  for (const CopyJob& job : jobs) {
    if (element_count(job) == 0) continue;
    const CopyJob rows = as_rows(job);
    if (has_spaced_pixels(rows)) {
      add_interleaved(rows, all.interleavings);
      continue;
    }
    if (const std::optional<Transposition> transposition = as_transposition(rows)) {
      all.transpositions.push_back(*transposition);
      continue;
    }
    const Carrier carrier = carrier_of(job);
    const int length = chunk_length(job, carrier);
    auto plan = std::ranges::find_if(plans, [&](const ChunkPlan& other) {
      return other.carrier == carrier && other.chunk_length == length;
    });
    if (plan == plans.end()) {
      plan = plans.insert(plan, {carrier, length});
      plan->jobs.reserve(jobs.size());
    }
    const auto first_channel = static_cast<int>(plan->channels.size());
    add_channels(rows, plan->channels);
    add_pieces(rows, first_channel, limit, *plan);
  }
  return all;
}

}  // namespace feedline::copy
