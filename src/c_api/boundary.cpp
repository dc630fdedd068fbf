#include "c_api/boundary.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace feedline::c_api {
namespace {

static_assert(FEEDLINE_BOOL == static_cast<int>(DType::boolean));
static_assert(FEEDLINE_BFLOAT16 == static_cast<int>(DType::bfloat16));
static_assert(FEEDLINE_IMAGE_ANY == static_cast<int>(ImageType::any) && kImageTypeCount == 5);
static_assert(FEEDLINE_INTERP_GAUSSIAN == static_cast<int>(InterpType::gaussian) &&
              kInterpTypeCount == 6);
static_assert(FEEDLINE_GPU == static_cast<int>(Device::gpu));

thread_local std::string last_error_storage;
thread_local const char* last_error = "";

feedline_status report(feedline_status status, const char* message) noexcept {
  try {
    last_error = last_error_storage.assign(message).c_str();
  } catch (const std::bad_alloc&) {
    last_error = "out of host memory while reporting an error";
  }
  return status;
}

feedline_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::invalid_argument:
      return FEEDLINE_ERROR_INVALID_ARGUMENT;
    case ErrorKind::bad_data:
      return FEEDLINE_ERROR_BAD_DATA;
    case ErrorKind::nothing_fed:
      return FEEDLINE_ERROR_NOTHING_FED;
    case ErrorKind::out_of_memory:
      return FEEDLINE_ERROR_OUT_OF_MEMORY;
    case ErrorKind::device:
      return FEEDLINE_ERROR_DEVICE;
    case ErrorKind::internal:
      break;
  }
  return FEEDLINE_ERROR_INTERNAL;
}

size_t stated_size(const void* sized, size_t first_size, const char* name) {
  // Anything larger is a field that was never set.
  constexpr size_t kLargest = 1024;
  const size_t size = deref(static_cast<const size_t*>(sized), name);
  if (size < first_size || size > kLargest) {
    fail_argument("expected `{0}->struct_size` to be `sizeof *{0}`, got {1}", name, size);
  }
  return size;
}

}  // namespace

feedline_status report_exception() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return report(status_of(error.kind()), error.what());
  } catch (const std::bad_alloc&) {
    return report(FEEDLINE_ERROR_OUT_OF_MEMORY, "out of host memory");
  } catch (const std::exception& error) {
    return report(FEEDLINE_ERROR_INTERNAL, error.what());
  } catch (...) {
    return report(FEEDLINE_ERROR_INTERNAL, "an exception of unknown type was thrown");
  }
}

void fail_null(const char* name) { fail_argument("expected `{}`, got a null pointer", name); }

Device to_device(feedline_device device) {
  if (device != FEEDLINE_CPU && device != FEEDLINE_GPU) {
    fail_argument("expected FEEDLINE_CPU or FEEDLINE_GPU as `device`, got {}", device);
  }
  return static_cast<Device>(device);
}

DType to_dtype(feedline_dtype dtype) {
  if (!is_dtype(dtype)) fail_argument("expected an element type as `dtype`, got {}", dtype);
  return static_cast<DType>(dtype);
}

void check_flags(uint64_t flags, uint64_t known) {
  if ((flags & ~known) != 0) {
    fail_argument("expected `flags` within {:#x}, got {:#x}", known, flags);
  }
}

char* hand_over(std::string_view bytes) {
  auto* copy = static_cast<char*>(std::malloc(bytes.size() + 1));
  if (copy == nullptr) throw std::bad_alloc();
  *std::ranges::copy(bytes, copy).out = '\0';
  return copy;
}

void read_sized(const void* from, void* to, size_t first_size, size_t size, const char* name) {
  const std::string_view given(static_cast<const char*>(from), stated_size(from, first_size, name));
  if (given.find_first_not_of('\0', size) != std::string_view::npos) {
    fail_argument("expected `{}` to use only the fields of feedline {}, got later ones", name,
                  feedline_version());
  }
  std::memcpy(to, from, std::min(size, given.size()));
}

void write_sized(const void* from, void* to, size_t first_size, size_t size, const char* name) {
  const size_t stated = stated_size(to, first_size, name);
  std::memset(to, 0, stated);
  std::memcpy(to, from, std::min(size, stated));
  *static_cast<size_t*>(to) = stated;
}

}  // namespace feedline::c_api

const char* feedline_last_error() { return feedline::c_api::last_error; }

void feedline_free(void* memory) { std::free(memory); }
