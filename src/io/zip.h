// ZIP archives, as NumPy writes them. Faults are `ErrorKind::bad_data`.
#pragma once

#include <string>
#include <vector>

#include "io/byte_source.h"

namespace feedline {

struct ZipMember {
  std::string name;
  int64_t method = 0, checksum = 0, size = 0, stored_size = 0, header_offset = 0;
};

std::vector<ZipMember> list_zip(const ByteSource& archive);

/// A compressed member is inflated only as far as it is read, so read it from front to back. A
/// member's checksum is verified if such reading reaches its end.
ByteSource open_zip_member(const ByteSource& archive, const ZipMember& member);

}  // namespace feedline
