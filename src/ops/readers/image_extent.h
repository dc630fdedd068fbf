#pragma once

#include "feedline/shape.h"
#include "io/byte_source.h"
#include "io/file_index.h"

namespace feedline {

/// The height and width of an image file as stored, from as little of it as will do. Errors name
/// it.
Shape image_extent(const Folder& folder, const FileIndex& index, int64_t entry);
/// The same for any bytes. Errors name nothing.
Shape image_extent(const ByteSource& bytes, bool is_remote);

}  // namespace feedline
