// NumPy's .npy files, alone or within an .npz archive. Faults are `ErrorKind::bad_data`.
#pragma once

#include <string_view>

#include "feedline/shape.h"
#include "feedline/types.h"
#include "io/zip.h"

namespace feedline {

/// A part of an array, with its axes in the order that they have in the file.
struct NpyBox {
  Shape anchor, extent;
};

class NpyFile {
 public:
  /// Reads only the header, and checks that the elements are all there. `key` names an archive's
  /// array, and may be empty if there is one.
  NpyFile(ByteSource source, std::string_view key);

  DType dtype() const { return dtype_; }
  const Shape& shape() const { return shape_; }
  bool is_fortran() const { return is_fortran_; }
  /// Reverses the axes of a Fortran array.
  Shape in_file_order(Shape shape) const;

  /// The box with those gaps filled that are cheaper to read than to skip.
  NpyBox widened(NpyBox box) const;
  /// Writes a box inside the array densely, in this machine's byte order.
  void read(const NpyBox& box, std::byte* to) const;

 private:
  void parse_header(std::string_view text);
  void parse_type(std::string_view name);

  ByteSource source_;
  DType dtype_ = DType::uint8;
  Shape shape_;
  bool is_fortran_ = false, is_swapped_ = false;
  int64_t data_offset_ = 0;
};

}  // namespace feedline
