// A TIFF file in memory, open in libtiff at its first image.
#pragma once

#include <tiffio.h>

#include <memory>

#include "codecs/bytes.h"

namespace feedline::tiff {

class File {
 public:
  explicit File(Bytes bytes);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() = default;

  TIFF* get() const { return handle_.get(); }
  Bytes bytes() const { return bytes_; }

  /// A tag with one value of this very type, or its default, or else `fallback`.
  template <class T>
  T field(uint32_t tag, T fallback = 0) const {
    TIFFGetFieldDefaulted(get(), tag, &fallback);
    return fallback;
  }

  /// Throws what libtiff last complained of.
  [[noreturn]] void fail() const;

 private:
  static File& self(thandle_t handle) { return *static_cast<File*>(handle); }

  Bytes bytes_;
  uint64_t position_ = 0;
  char fault_[200] = "its data is damaged or truncated";
  std::unique_ptr<TIFF, decltype(&TIFFClose)> handle_{nullptr, TIFFClose};
};

}  // namespace feedline::tiff
