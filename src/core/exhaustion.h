// Telling a machine that has run out of something from a bad file, since only that may be skipped.
#pragma once

#include <cerrno>
#include <cstddef>
#include <string_view>

#include "feedline/error.h"

namespace feedline {

/// Throws "cannot ACTION: ..." for an `errno`, as bad data unless something has run out.
[[noreturn]] void fail_system(std::string_view action, int code);

/// For after a library failed to open something and did not say why.
void check_spare_descriptors(std::string_view action);

/// How many files one reader may keep open. The process needs descriptors for much else.
size_t descriptor_share();

/// Throws if `errno` tells of a failed allocation, and memory is indeed short. A damaged file can
/// also make a library ask for more than any machine has.
void check_allocations();

/// Most codec libraries report a failed allocation as damage, but `malloc` has then set `errno`.
template <class Call>
auto call_codec(const Call& call) {
  errno = 0;
  try {
    return call();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::bad_data) check_allocations();
    throw;
  }
}

}  // namespace feedline
