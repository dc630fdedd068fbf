// An operator declares each argument once, as a member:
//
//   SampleArg<int> vertical_{this, "vertical", 0, "Whether to turn the image upside down."};
//
// Signatures, documentation and validation all come from that line. `T` is bool, int, int64_t,
// float, double, std::string, Layout, DType, ImageType, InterpType, Value::Object, or a std::vector
// of int, int64_t, float, double or std::string.
#pragma once

#include <optional>

#include "feedline/batch.h"
#include "feedline/value.h"

namespace feedline {

class Operator;
class SampleContext;

/// In place of a default: the user must give the argument.
inline constexpr struct Required {
} required;

/// As a setting, NaN would pass every check by comparison. An element for an output may be NaN.
enum class Nan : bool { refused, allowed };

struct ArgumentInfo {
  std::string name;
  std::string doc;
  std::string type;  ///< As a Python annotation, such as "list[float]".
  std::optional<Value> default_value;
  bool required = false;
  bool per_sample = false;
  Nan nan = Nan::refused;
};

class Argument {
 public:
  Argument(const Argument&) = delete;
  Argument& operator=(const Argument&) = delete;

  const ArgumentInfo& info() const { return info_; }
  const std::string& name() const { return info_.name; }
  /// Whether the user passed it, as a constant or for each sample.
  bool given() const { return given_; }
  /// Whether it comes from another operator.
  bool varies() const { return input_ >= 0; }

  void bind_constant(const Value& value);
  void bind_input(int input);

 protected:
  Argument(Operator* owner, ArgumentInfo info);
  virtual ~Argument();
  virtual void assign(const Value& value) = 0;
  const Tensor& tensor(const SampleContext& sample) const;
  /// Whether it has a value for each frame of a sequence, as `per_frame` marks it.
  bool varies_by_frame(const SampleContext& sample) const;
  Tensor tensor_at_frame(const SampleContext& sample, int64_t frame, int64_t frame_count) const;

 private:
  ArgumentInfo info_;
  bool given_ = false;
  int input_ = -1;
};

/// An argument with one value for the whole pipeline.
template <class T>
class Arg : public Argument {
 public:
  Arg(Operator* owner, const char* name, T fallback, const char* doc, Nan nan = Nan::refused);
  /// With no default: check `given()`.
  Arg(Operator* owner, const char* name, const char* doc, Nan nan = Nan::refused);
  Arg(Operator* owner, const char* name, Required, const char* doc, Nan nan = Nan::refused);
  ~Arg() override;

  const T& operator*() const { return value_; }
  const T* operator->() const { return &value_; }
  T value_or(const T& fallback) const { return given() ? value_ : fallback; }
  /// Moves a large value out, once the operator has no more use for the argument.
  T take() { return std::move(value_); }

 protected:
  Arg(Operator* owner, ArgumentInfo info, std::optional<T> fallback, bool per_sample);
  void assign(const Value& value) override;

 private:
  T value_{};
};

/// An argument that may also be another operator's output, with a value for each sample. `T` is a
/// number, an enumeration or a vector of numbers; a vector takes a tensor's elements in order.
template <class T>
class SampleArg : private Arg<T> {
 public:
  SampleArg(Operator* owner, const char* name, T fallback, const char* doc, Nan nan = Nan::refused);
  SampleArg(Operator* owner, const char* name, const char* doc, Nan nan = Nan::refused);
  SampleArg(Operator* owner, const char* name, Required, const char* doc, Nan nan = Nan::refused);

  T operator()(const SampleContext& sample) const;
  /// The value for one of a sample's `frame_count` frames; the sample's, unless it varies by frame.
  T at_frame(const SampleContext& sample, int64_t frame, int64_t frame_count) const;
  /// The value of an argument that does not vary.
  const T& constant() const { return **this; }

  using Argument::given;
  using Argument::name;
  using Argument::tensor;           // Only if it varies.
  using Argument::tensor_at_frame;  // Only if it varies by frame.
  using Argument::varies;
  using Argument::varies_by_frame;
};

/// A CPU tensor as a number, an enumeration or a vector of numbers. `what` names it in errors.
template <class T>
T read_tensor(const Tensor& tensor, std::string_view what);

}  // namespace feedline
