#include "modules/tiff/tiff_file.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <new>

namespace feedline::tiff {

File::File(Bytes bytes) : bytes_(bytes) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(
      TIFFOpenOptionsAlloc(), TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  // Returning 1 keeps a message from the handler that prints it.
  const auto on_error = [](TIFF*, void* file, const char*, const char* format, va_list values) {
    std::vsnprintf(self(file).fault_, sizeof(fault_), format, values);
    return 1;
  };
  const auto on_warning = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, nullptr);

  const auto read = [](thandle_t handle, void* out, tmsize_t wanted) -> tmsize_t {
    File& file = self(handle);
    const Bytes rest = file.bytes_.subspan(std::min<uint64_t>(file.position_, file.bytes_.size()));
    const tmsize_t count = std::clamp<tmsize_t>(wanted, 0, std::ssize(rest));
    std::copy_n(rest.data(), count, static_cast<uint8_t*>(out));
    file.position_ += count;
    return count;
  };
  const auto seek = [](thandle_t handle, toff_t offset, int whence) -> toff_t {
    File& file = self(handle);
    const toff_t base = whence == SEEK_CUR   ? file.position_
                        : whence == SEEK_END ? file.bytes_.size()
                                             : 0;
    return file.position_ = base + offset;
  };
  const auto map = [](thandle_t handle, void** base, toff_t* size) {
    *base = const_cast<uint8_t*>(self(handle).bytes_.data());
    *size = self(handle).bytes_.size();
    return 1;
  };
  handle_.reset(TIFFClientOpenExt(
      "image", "r", this, read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; }, seek,
      [](thandle_t) { return 0; },
      [](thandle_t handle) -> toff_t { return self(handle).bytes_.size(); }, map,
      [](thandle_t, void*, toff_t) {}, options.get()));
  if (!handle_) fail();
}

void File::fail() const {
  fail_data("expected a valid TIFF file, got this fault: {}", static_cast<const char*>(fault_));
}

}  // namespace feedline::tiff
