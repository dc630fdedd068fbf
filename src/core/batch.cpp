#include "feedline/batch.h"

#include "core/fail.h"

namespace feedline {

void check_same_kind(const TensorDesc& first, const TensorDesc& other) {
  if (other.dtype != first.dtype) {
    fail_data("expected one type in a batch, got {} and {}", to_string(first.dtype),
              to_string(other.dtype));
  }
  if (other.shape.rank() != first.shape.rank()) {
    fail_data("expected one number of axes in a batch, got shapes {} and {}",
              to_string(first.shape), to_string(other.shape));
  }
  if (other.layout != first.layout) {
    fail_data(R"(expected one layout in a batch, got "{}" and "{}")", first.layout.view(),
              other.layout.view());
  }
}

Batch::Batch(std::vector<Tensor> samples, Device device, int device_id, const TensorDesc& like)
    : samples_(std::move(samples)),
      first_(samples_.empty() ? like : samples_.front().desc()),
      device_(device),
      device_id_(device_id) {
  for (const Tensor& sample : samples_) check_same_kind(first_, sample);
  if (!layout().empty() && layout().size() != rank()) {
    fail_argument(R"(expected a layout with one letter for each of {} axes, got "{}")", rank(),
                  layout().view());
  }
}

size_t Batch::bytes() const {
  size_t total = 0;
  for (const Tensor& sample : samples_) total += sample.bytes();
  return total;
}

bool Batch::is_contiguous() const {
  const std::byte* next = nullptr;
  for (const Tensor& sample : samples_) {
    const size_t bytes = sample.bytes();
    if (bytes == 0) continue;
    if (next != nullptr && sample.data != next) return false;
    next = sample.data + bytes;
  }
  return true;
}

bool Batch::is_uniform() const {
  return std::ranges::all_of(samples_, [&](const Tensor& t) { return t.shape == first_.shape; });
}

std::byte* Batch::data() const {
  for (const Tensor& sample : samples_) {
    if (sample.bytes() > 0) return sample.data;
  }
  return nullptr;
}

Tensor Batch::as_tensor() const {
  for (int i = 1; i < size(); ++i) {
    if (samples_[i].shape == first_.shape) continue;
    fail_argument(
        "expected samples of one shape, got {} for sample 0 and {} for sample {}; use `pad` or "
        "`resize` to make them equal, or take the samples one by one",
        to_string(first_.shape), to_string(samples_[i].shape), i);
  }
  if (!is_contiguous()) fail_argument("expected a contiguous batch, got separate samples");

  Tensor whole;
  whole.dtype = dtype();
  whole.shape.push_back(size());
  for (const int64_t extent : first_.shape) whole.shape.push_back(extent);
  if (!layout().empty()) whole.layout = "N" + std::string(layout().view());
  whole.data = data();
  if (samples_.empty()) return whole;

  whole.owner = samples_.front().owner;
  if (std::ranges::any_of(samples_, [&](const Tensor& t) { return t.owner != whole.owner; })) {
    whole.owner = std::make_shared<std::vector<Tensor>>(samples_);
  }
  return whole;
}

}  // namespace feedline
