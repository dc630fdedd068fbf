// Lets AddressSanitizer see inside memory that we keep for reuse. Other builds do nothing here.
#pragma once

#include <cstddef>

#ifdef __SANITIZE_ADDRESS__
#define FEEDLINE_WITH_ASAN
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define FEEDLINE_WITH_ASAN
#endif
#endif

#ifdef FEEDLINE_WITH_ASAN
#include <sanitizer/asan_interface.h>
#endif

namespace feedline {

/// From now on, touching any but the first `used` of a block's bytes is an error.
inline void fence([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes,
                  [[maybe_unused]] size_t used) {
#ifdef FEEDLINE_WITH_ASAN
  __asan_poison_memory_region(static_cast<char*>(block) + used, bytes - used);
  __asan_unpoison_memory_region(block, used);
#endif
}

}  // namespace feedline
