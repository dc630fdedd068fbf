#include <algorithm>
#include <cmath>

#include "io/containers/protobuf.h"
#include "ops/readers/lmdb_reader.h"

namespace feedline {
namespace {

// A `TensorProto`.
class Caffe2Tensor {
 public:
  explicit Caffe2Tensor(std::string_view message)
      : message_(message), type_(protobuf::find_int32(message, kTypeField).value_or(kFloat)) {}

  bool is_image() const { return type_ == kString || type_ == kBytes; }

  void emit_image(const RecordBytes& record, int output) const {
    if (!is_image()) fail_data("expected an image's bytes in the first tensor, got type {}", type_);
    const std::string_view bytes =
        protobuf::find_bytes(message_, type_ == kString ? kStringsField : kBytesField).value_or("");
    if (type_ == kString) return record.emit(output, bytes);
    const std::vector<int64_t> extents = numbers<int64_t>(kShapeField);
    if (extents.size() != 2 && extents.size() != 3) {
      fail_data("expected an image with 2 or 3 axes, got {}", extents.size());
    }
    const Shape shape{extents[0], extents[1], extents.size() == 3 ? extents[2] : 1};
    // `volume` would take absurd extents for a wrong argument, and not for a damaged record.
    double volume = 1;
    for (const int64_t extent : shape)
      volume *= extent < 0 ? INFINITY : std::max<double>(extent, 1);
    if (volume > UINT32_MAX || shape.volume() != std::ssize(bytes)) {
      fail_data("expected the pixels of an image of shape {}, got {} bytes", to_string(shape),
                bytes.size());
    }
    record.emit(output, {DType::uint8, shape}, bytes);
  }

  /// Calls `use(dtype, values)` with a vector of the tensor's own type.
  template <class Use>
  void with_numbers(const Use& use) const {
    if (type_ == kFloat) return use(DType::float32, numbers<float>(kFloatsField));
    if (type_ == kInt32) return use(DType::int32, numbers<int32_t>(kInt32sField));
    if (type_ == kInt64) return use(DType::int64, numbers<int64_t>(kInt64sField));
    fail_data("expected a tensor of float, int32 or int64, got type {}", type_);
  }

  std::vector<double> as_doubles() const {
    std::vector<double> result;
    with_numbers([&](DType, const auto& values) { result.assign(values.begin(), values.end()); });
    return result;
  }

 private:
  static constexpr int kShapeField = 1, kTypeField = 2, kFloatsField = 3, kInt32sField = 4,
                       kBytesField = 5, kStringsField = 6, kInt64sField = 10;
  static constexpr int kFloat = 1, kInt32 = 2, kBytes = 3, kString = 4, kInt64 = 10;

  template <class T>
  std::vector<T> numbers(int field) const {
    std::vector<T> values(protobuf::count_numbers<T>(message_, field));
    protobuf::read_numbers(message_, field, values.data());
    return values;
  }

  std::string_view message_;
  int type_;
};

class Caffe2Reader final : public LmdbReader {
 public:
  void configure(const NodeSetup& setup) override {
    LmdbReader::configure(setup);
    if (*label_type_ < kSingle || *label_type_ > kNone) {
      fail_argument("expected `label_type` from 0 to 4, got {}", *label_type_);
    }
    if (*extras_ < 0 || *extras_ > 1000) {
      fail_argument("expected `additional_inputs` from 0 to 1000, got {}", *extras_);
    }
    if (is_sparse() && *classes_ < 1)
      fail_argument("expected `num_labels` of 1 or more, got {}", *classes_);
    if (output_count() == 0) fail_argument("expected arguments that ask for an output, got none");
  }

  int output_count() const override {
    return static_cast<int>(*has_image_) + static_cast<int>(*label_type_ != kNone) + *extras_ +
           static_cast<int>(*has_box_);
  }

  void run(const SampleContext& sample) const override {
    const RecordBytes record = read_record(sample, record_of(sample), *has_image_ ? 0 : -1);
    std::vector<Caffe2Tensor> tensors;
    protobuf::for_each_bytes(record.bytes(), 1,
                             [&](std::string_view one) { tensors.emplace_back(one); });
    size_t next = !*has_image_ && !tensors.empty() && tensors[0].is_image() ? 1 : 0;
    const auto take = [&]() -> const Caffe2Tensor& {
      if (next == tensors.size()) fail_data("expected more than {} tensors in the record", next);
      return tensors[next++];
    };

    int output = 0;
    if (*has_image_) take().emit_image(record, output++);
    if (is_sparse()) {
      const Caffe2Tensor& classes = take();
      emit_sparse(sample, output++, classes, *label_type_ == kWeighted ? &take() : nullptr);
    } else if (*label_type_ != kNone) {
      const int64_t count = emit_numbers(sample, output++, take());
      if (*label_type_ == kSingle && count != 1) fail_data("expected one label, got {}", count);
    }
    for (int i = 0; i < *extras_; ++i) emit_numbers(sample, output++, take());
    if (!*has_box_) return;
    if (next < tensors.size()) {
      emit_numbers(sample, output, take());
    } else {
      sample.allocate_output({DType::int32, {0}}, output);
    }
  }

 private:
  static constexpr int kSingle = 0, kSparse = 1, kWeighted = 3, kNone = 4;

  bool is_sparse() const { return *label_type_ == kSparse || *label_type_ == kWeighted; }

  static int64_t emit_numbers(const SampleContext& sample, int output, const Caffe2Tensor& tensor) {
    tensor.with_numbers([&]<class T>(DType dtype, const std::vector<T>& values) {
      const Tensor& made = sample.allocate_output({dtype, {std::ssize(values)}}, output);
      std::ranges::copy(values, made.as<T>());
    });
    return sample.output(output).shape[0];
  }

  void emit_sparse(const SampleContext& sample, int output, const Caffe2Tensor& active,
                   const Caffe2Tensor* weighting) const {
    const std::vector<double> classes = active.as_doubles();
    const auto weights =
        weighting != nullptr ? weighting->as_doubles() : std::vector(classes.size(), 1.0);
    if (weights.size() != classes.size()) {
      fail_data("expected a weight for each of {} labels, got {}", classes.size(), weights.size());
    }
    auto* dense = sample.allocate_output({DType::float32, {*classes_}}, output).as<float>();
    std::fill_n(dense, *classes_, 0.0F);
    for (size_t i = 0; i < classes.size(); ++i) {
      if (!(classes[i] >= 0 && classes[i] < *classes_)) {
        fail_data("expected labels below `num_labels`, {}, got {}", *classes_, classes[i]);
      }
      dense[static_cast<int>(classes[i])] = static_cast<float>(weights[i]);
    }
  }

  Arg<bool> has_image_{this, "image_available", true, "Whether to return the images."};
  Arg<int> label_type_{
      this, "label_type", kSingle,
      "What follows the image: 0 one label, 1 a list of classes, 2 a dense vector, "
      "3 a list of classes and one of their weights, 4 no label. A list of classes "
      "becomes a float vector with an element for every class."};
  Arg<int> classes_{this, "num_labels", 1, "The number of classes, for label types 1 and 3."};
  Arg<int> extras_{this, "additional_inputs", 0, "How many tensors after the label to return."};
  Arg<bool> has_box_{this, "bbox", false,
                     "Whether to return the box after those, which is empty if a record has none."};
};

FEEDLINE_OPERATOR(
    Caffe2Reader,
    Reader::schema("readers.caffe2",
                   "Reads Caffe2's `TensorProtos` records from LMDBs, and returns the "
                   "image, the label, any further tensors and the box."));

}  // namespace
}  // namespace feedline
