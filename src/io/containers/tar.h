// Tar archives in the V7, USTAR, GNU and PAX formats.
#pragma once

#include <functional>
#include <optional>

#include "io/containers/byte_stream.h"
#include "io/containers/record_table.h"

namespace feedline {

inline constexpr int64_t kTarBlock = 512;

/// Whether `block` can be the header of this member. An empty name is not compared.
bool is_tar_header_of(std::string_view block, std::string_view name, int64_t size);
bool is_tar_header(std::string_view block);

/// A regular file, or a damaged stretch.
struct TarEntry {
  std::string name;
  Stretch data;
  std::string damage;
};

/// Learns of what is passed over.
struct TarWatch {
  bool is_closed = false;  ///< Whether an end marker came last.
  std::function<void(const TarEntry&)> on_link;
};

/// Goes to the data of the next regular file, which the caller then consumes, or past damage to the
/// next header. Concatenated archives read as one. Nothing at the end.
std::optional<TarEntry> next_tar_entry(ByteStream& stream, TarWatch* watch = nullptr);

}  // namespace feedline
