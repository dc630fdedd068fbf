#pragma once

#include <memory>
#include <string>
#include <vector>

#include "feedline/shape.h"
#include "feedline/types.h"

namespace feedline {

/// What a sample is, apart from its elements.
struct TensorDesc {
  DType dtype = DType::uint8;
  Shape shape;
  Layout layout;

  friend bool operator==(const TensorDesc&, const TensorDesc&) = default;
  size_t bytes() const { return static_cast<size_t>(shape.volume()) * size_of(dtype); }
};

/// Where a sample came from.
struct Source {
  std::string location;   ///< Enough to find it, such as a whole path.
  size_t name_start = 0;  ///< Where in `location` its name within the data set begins.
  int64_t record = -1;    ///< Its number in the data set, which the engine fills in for readers.

  std::string_view name() const { return std::string_view(location).substr(name_start); }
};

/// One sample: a dense row-major array, aligned only to its element size.
struct Tensor : TensorDesc {
  std::byte* data = nullptr;
  std::shared_ptr<void> owner;
  std::shared_ptr<const Source> source;  ///< May be null.
  /// The memory is not the user's to change or keep, so an output gets a copy.
  bool reused = false;

  const TensorDesc& desc() const { return *this; }
  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(data);
  }
};

/// Samples of one type, rank and layout, on one device. Their shapes may differ. Copying a batch
/// copies no elements.
class Batch {
 public:
  Batch() = default;
  /// Throws unless the samples agree. `like` describes a batch that has no samples.
  Batch(std::vector<Tensor> samples, Device device, int device_id = 0, const TensorDesc& like = {});

  int size() const { return static_cast<int>(samples_.size()); }
  const Tensor& operator[](int index) const { return samples_[index]; }
  const std::vector<Tensor>& samples() const { return samples_; }
  Device device() const { return device_; }
  int device_id() const { return device_id_; }
  DType dtype() const { return first_.dtype; }
  int rank() const { return first_.shape.rank(); }
  const Layout& layout() const { return first_.layout; }
  /// The first sample's description, or the one given for an empty batch.
  const TensorDesc& like() const { return first_; }
  size_t bytes() const;

  /// Whether the samples lie end to end in memory, in order.
  bool is_contiguous() const;
  /// Whether all samples have the same shape.
  bool is_uniform() const;
  /// The first byte of the first sample that has any.
  std::byte* data() const;
  /// A contiguous batch as one array with a leading axis; no copy. Throws if shapes differ.
  Tensor as_tensor() const;

 private:
  std::vector<Tensor> samples_;
  TensorDesc first_;
  Device device_ = Device::cpu;
  int device_id_ = 0;
};

/// Throws unless two samples may share a batch.
void check_same_kind(const TensorDesc& first, const TensorDesc& other);

}  // namespace feedline
