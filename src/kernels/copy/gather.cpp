#include "kernels/copy/gather.h"

#include <bit>

namespace feedline::copy {
namespace {

// Moves each pixel as two pieces of `Bits`, which may overlap.
template <class Bits>
void move_pixels(const std::byte* from, int64_t from_step, int64_t bytes, int64_t count,
                 std::byte* to, int64_t to_step) {
  const int64_t last = bytes - static_cast<int64_t>(sizeof(Bits));
  for (int64_t i = 0; i < count; ++i, from += from_step, to += to_step) {
    store(to, load<Bits>(from));
    store(to + last, load<Bits>(from + last));
  }
}

}  // namespace

Gather::Gather(const CopyJob& rows, const VectorKernels& kernels)
    : kernels_(kernels),
      size_(size_of(rows.from_type)),
      stride_(pixels_of(rows).stride),
      parts_(parts_of(rows)),
      pixel_bytes_(parts_.extent * size_),
      to_step_(has_spaced_pixels(rows) ? pixels_of(rows).to_stride : pixel_bytes_),
      dense_(to_step_ == pixel_bytes_ && has_dense_rows(rows)) {
  if (!dense_ && to_step_ == pixel_bytes_ && stride_ != 0 && parts_.begin < parts_.end)
    plan_shuffle();
}

void Gather::plan_shuffle() {
  const int64_t last_part = (parts_.end - parts_.begin - 1) * parts_.stride;
  const int64_t lowest = std::min<int64_t>(last_part, 0), span = std::abs(last_part) + size_;
  if (span > kUnitBytes || pixel_bytes_ > kUnitBytes) return;
  const int64_t distance = std::abs(stride_), spare = kUnitBytes - span;
  const int64_t pixels = std::min(kUnitBytes / pixel_bytes_, spare / distance + 1);
  if (pixels * parts_.extent < 2) return;

  pixels_per_shuffle_ = pixels;
  window_ = stride_ > 0 ? lowest : lowest - spare;
  reach_ = std::max((spare + distance - 1) / distance + 1,
                    (kUnitBytes + pixel_bytes_ - 1) / pixel_bytes_);
  shuffle_.from_step = pixels * stride_;
  shuffle_.to_step = pixels * pixel_bytes_;
  for (int64_t pixel = 0; pixel < pixels; ++pixel) {
    for (int64_t part = parts_.begin; part < parts_.end; ++part) {
      const int64_t source = pixel * stride_ + (part - parts_.begin) * parts_.stride - window_;
      for (int byte = 0; byte < size_; ++byte) {
        shuffle_.order[pixel * pixel_bytes_ + part * size_ + byte] =
            static_cast<uint8_t>(source + byte);
      }
    }
  }
}

template <class Bits>
void Gather::gather_each(const std::byte* from, int64_t count, std::byte* to) const {
  const int64_t from_step = stride_, to_step = to_step_;
  for (int64_t part = parts_.begin; part < parts_.end; ++part) {
    const std::byte* in = from + (part - parts_.begin) * parts_.stride;
    std::byte* out = to + part * sizeof(Bits);
    for (int64_t i = 0; i < count; ++i) store(out + i * to_step, load<Bits>(in + i * from_step));
  }
}

void Gather::gather_plainly(const std::byte* from, int64_t count, std::byte* to) const {
  const bool moves_whole_pixels = parts_.extent > 1 && !parts_.is_padded() &&
                                  parts_.stride == size_ && pixel_bytes_ <= kUnitBytes;
  if (!moves_whole_pixels) {
    dispatch_size(
        size_, [&]<class Bits>(std::type_identity<Bits>) { gather_each<Bits>(from, count, to); });
    return;
  }
  const auto piece = static_cast<int>(std::bit_floor(static_cast<uint64_t>(pixel_bytes_ - 1)));
  dispatch_size(piece, [&]<class Bits>(std::type_identity<Bits>) {
    move_pixels<Bits>(from, stride_, pixel_bytes_, count, to, to_step_);
  });
}

void Gather::operator()(const std::byte* from, int64_t count, std::byte* to) const {
  if (dense_) {
    std::memcpy(to, from, count * pixel_bytes_);
    return;
  }
  if (stride_ == 0 && to_step_ == pixel_bytes_ && count > 0) {
    gather_plainly(from, 1, to);
    for (int64_t done = 1; done < count; done *= 2) {
      std::memcpy(to + done * pixel_bytes_, to, std::min(done, count - done) * pixel_bytes_);
    }
    return;
  }
  if (pixels_per_shuffle_ > 0 && count >= reach_) {
    const int64_t steps = (count - reach_) / pixels_per_shuffle_ + 1;
    kernels_.shuffle(from + window_, shuffle_, steps, to);
    from += steps * shuffle_.from_step;
    to += steps * shuffle_.to_step;
    count -= steps * pixels_per_shuffle_;
  }
  gather_plainly(from, count, to);
}

}  // namespace feedline::copy
