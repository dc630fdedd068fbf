#include "kernels/copy/job.h"

#include "kernels/copy/gather.h"
#include "kernels/copy/transposition.h"

namespace feedline {
namespace copy {
namespace {

// Conversions go through tiles that stay in the first-level cache.
constexpr int64_t kTileElements = 768;
// So does the part of the output that a fill is copied from.
constexpr int64_t kMostFillBytes = 16384;

class RowWriter {
 public:
  explicit RowWriter(const CopyJob& rows)
      : job_(rows),
        pixels_(pixels_of(rows)),
        parts_(parts_of(rows)),
        carrier_(carrier_of(rows)),
        dense_(has_dense_rows(rows)),
        to_size_(size_of(rows.to_type)),
        pixel_bytes_(parts_.extent * to_size_),
        kernels_(vector_kernels()),
        gather_(rows, kernels_) {}

  // Writes everything from `axis` inwards. A null `from` is outside the source.
  void write(int axis, const std::byte* from, int64_t channel, std::byte* to) {
    if (axis == job_.rank - 2) return write_row(from, channel, to);
    const CopyAxis& outer = job_.axes[axis];
    for (int64_t i = 0; i < outer.extent; ++i) {
      const bool inside = from != nullptr && i >= outer.begin && i < outer.end;
      write(axis + 1, inside ? from + (i - outer.begin) * outer.stride : nullptr,
            outer.is_channel ? i : channel, to + i * outer.to_stride);
    }
  }

 private:
  int64_t channel_at(int64_t row_channel, int64_t pixel, int64_t part) const {
    return parts_.is_channel ? part : pixels_.is_channel ? pixel : row_channel;
  }

  void write_row(const std::byte* from, int64_t channel, std::byte* to) {
    if (from == nullptr || pixels_.begin == pixels_.end || parts_.begin == parts_.end) {
      fill_pixels(0, pixels_.extent, channel, to);
      return;
    }
    if (carrier_ == Carrier::bits) {
      gather_(from, pixels_.end - pixels_.begin, to + pixels_.begin * pixel_bytes_);
    } else {
      convert_pixels(from, channel, to);
    }
    fill_pixels(0, pixels_.begin, channel, to);
    fill_pixels(pixels_.end, pixels_.extent, channel, to);
    if (!parts_.is_padded()) return;
    for (int64_t part = 0; part < parts_.extent; ++part) {
      if (part >= parts_.begin && part < parts_.end) continue;
      fill_part(part, pixels_.begin, pixels_.end, channel, to);
    }
  }

  void fill_part(int64_t part, int64_t begin, int64_t end, int64_t channel, std::byte* row) const {
    dispatch_size(to_size_, [&]<class Bits>(std::type_identity<Bits>) {
      const bool varies = pixels_.is_channel;
      const int64_t step = pixel_bytes_;
      std::byte* to = row + part * to_size_;
      const uint64_t first = fill_bits(job_, channel_at(channel, begin, part));
      for (int64_t pixel = begin; pixel < end; ++pixel) {
        store(to + pixel * step, static_cast<Bits>(varies ? fill_bits(job_, pixel) : first));
      }
    });
  }

  void fill_pixels(int64_t begin, int64_t end, int64_t channel, std::byte* row) {
    if (begin == end) return;
    std::byte* to = row + begin * pixel_bytes_;
    const int64_t total = (end - begin) * pixel_bytes_;
    int64_t done = 0;
    if (pixels_.is_channel || channel != filled_channel_) {
      const int64_t written = pixels_.is_channel ? end : std::min(end, begin + 8);
      for (int64_t part = 0; part < parts_.extent; ++part) {
        fill_part(part, begin, written, channel, row);
      }
      done = (written - begin) * pixel_bytes_;
      filled_ = {to, to + done};
      filled_channel_ = channel;
    }
    while (done < total) {
      const int64_t bytes = std::min<int64_t>(std::ssize(filled_), total - done);
      std::memcpy(to + done, filled_.data(), bytes);
      done += bytes;
      if (done > std::ssize(filled_) && done <= kMostFillBytes) filled_ = {to, to + done};
    }
  }

  void convert_pixels(const std::byte* from, int64_t channel, std::byte* row) {
    for (int64_t pixel = pixels_.begin; pixel < pixels_.end; pixel += tile_pixels_) {
      const int64_t count = std::min(tile_pixels_, pixels_.end - pixel);
      const std::byte* source = from + (pixel - pixels_.begin) * pixels_.stride;
      if (!dense_) gather_(source, count, gathered_);
      if (!job_.normalization.empty()) spread_normalization(channel, pixel, count);
      convert_tile(dense_ ? source : gathered_, count * parts_.extent, row + pixel * pixel_bytes_);
    }
  }

  // Most tiles have the channels of the one before.
  void spread_normalization(int64_t channel, int64_t first_pixel, int64_t count) {
    const int64_t first_channel = channel_at(channel, first_pixel, 0);
    if (first_channel == spread_channel_ && count <= spread_pixels_) return;
    spread_channel_ = first_channel;
    spread_pixels_ = count;
    for (int64_t i = 0, pixel = first_pixel; pixel < first_pixel + count; ++pixel) {
      for (int64_t part = 0; part < parts_.extent; ++part, ++i) {
        const ChannelNormalization one = normalization_of(job_, channel_at(channel, pixel, part));
        mean_[i] = one.mean;
        factor_[i] = one.factor;
        shift_[i] = one.shift;
      }
    }
  }

  template <class Held>
  void truncate(int64_t count) {
    for (std::byte* at = carried_; at < carried_ + count * sizeof(Held); at += sizeof(Held)) {
      store(at, std::trunc(load<Held>(at)));
    }
  }

  void convert_tile(const std::byte* from, int64_t count, std::byte* to) {
    const DType from_type = job_.from_type, to_type = job_.to_type;
    if (carrier_ == Carrier::float64) {
      widen_each<double>(from, from_type, count, carried_);
      if (job_.truncates) truncate<double>(count);
      narrow_each<double>(carried_, to_type, count, to);
    } else if (carrier_ == Carrier::int64) {
      widen_each<int64_t>(from, from_type, count, carried_);
      narrow_each<int64_t>(carried_, to_type, count, to);
    } else if (from_type == DType::float32 && job_.normalization.empty() && !job_.truncates) {
      kernels_.narrow(from, to_type, count, to);
    } else {
      const NormalizationRun run{mean_, factor_, shift_};
      kernels_.widen(from, from_type, job_.normalization.empty() ? nullptr : &run, count,
                     to_type == DType::float32 ? to : carried_);
      if (job_.truncates) truncate<float>(count);
      if (to_type != DType::float32) kernels_.narrow(carried_, to_type, count, to);
    }
  }

  const CopyJob& job_;
  const CopyAxis pixels_, parts_;
  const Carrier carrier_;
  const bool dense_;
  const int to_size_;
  const int64_t pixel_bytes_;
  const int64_t tile_pixels_ = kTileElements / parts_.extent;
  const VectorKernels kernels_;
  const Gather gather_;

  std::span<const std::byte> filled_;  // Whole pixels of the output that hold the fill.
  int64_t filled_channel_ = -1;
  int64_t spread_channel_ = -1, spread_pixels_ = 0;
  alignas(64) float mean_[kTileElements], factor_[kTileElements], shift_[kTileElements];
  alignas(64) std::byte gathered_[kTileElements * 8], carried_[kTileElements * 8];
};

void write_rows(const CopyJob& rows) { RowWriter(rows).write(0, rows.from, 0, rows.to); }

// Whether the lines that a row reads stay in the cache for the next row, which is faster than
// tiles.
bool rows_share_lines(const CopyJob& rows, const Transposition& job) {
  constexpr int64_t kMostLines = 4096, kCollidingStride = 512;
  return rows.axes[rows.rank - 3].stride == job.rows.stride && job.columns.extent <= kMostLines &&
         job.columns.stride % kCollidingStride != 0;
}

// The buffer holds a tile in the source's order.
void write_tiles(const Transposition& job) {
  alignas(64) std::byte buffer[kTransposedTileBytes];
  const int size = size_of(job.type);
  const int64_t pixel_bytes = job.parts.extent * size, count = job.tile_count();
  CopyJob in{nullptr, buffer, job.type, job.type, 3}, out{buffer, nullptr, job.type, job.type, 3};
  in.axes[2] = {job.parts.extent, job.parts.stride};
  out.axes[2] = {job.parts.extent, size};
  for (int64_t index = 0; index < count; ++index) {
    const Transposition::Tile tile = job.tile(index);
    in.from = tile.from;
    in.axes[0] = {tile.columns, job.columns.stride};
    in.axes[1] = {tile.rows, job.rows.stride};
    write_rows(as_rows(in));
    out.to = tile.to;
    out.axes[0] = {.extent = tile.rows, .stride = pixel_bytes, .to_stride = job.rows.to_stride};
    out.axes[1] = {tile.columns, tile.rows * pixel_bytes};
    write_rows(as_rows(out));
  }
}

}  // namespace
}  // namespace copy

void run_copy(const CopyJob& job) {
  if (copy::element_count(job) == 0) return;
  const CopyJob rows = copy::as_rows(job);
  const auto transposition = copy::as_transposition(rows);
  if (transposition && !copy::rows_share_lines(rows, *transposition)) {
    return copy::write_tiles(*transposition);
  }
  copy::write_rows(rows);
}

}  // namespace feedline
