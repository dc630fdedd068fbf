#pragma once

#include <string>

#include "ops/readers/container_reader.h"

namespace feedline {

/// One feature of a `tf.train.Example`, as a reader is to give it.
class TfFeature {
 public:
  /// From "NAME=TYPE" or "NAME=TYPE[SHAPE]", where the first extent may be "*".
  TfFeature(std::string_view description, std::string fallback);

  const std::string& name() const { return name_; }
  bool is_string() const { return dtype_ == DType::uint8; }
  /// Makes an output of a `tf.train.Feature`, which is empty if the record lacks it.
  void emit(const SampleContext& sample, const RecordBytes& record, int output,
            std::string_view feature) const;

 private:
  void parse_shape(std::string_view extents);
  std::string_view value_list(std::string_view feature) const;
  template <class T>
  void emit_numbers(const SampleContext& sample, int output, std::string_view list,
                    T fallback) const;

  std::string name_;
  DType dtype_ = DType::uint8;
  Shape shape_;  // With 1 for an open extent.
  bool is_open_ = false;
  std::string fallback_;
  int64_t integer_fallback_ = 0;
  float float_fallback_ = 0;
};

}  // namespace feedline
