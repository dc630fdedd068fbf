#pragma once

#include "io/containers/container_files.h"

namespace feedline {

/// Where the values of an LMDB's main database lie, in order of key, and named by it.
///
/// This walks the tree itself. liblmdb maps the file and trusts it, so that a truncated or damaged
/// one ends the process with a signal.
RecordTable scan_lmdb(const ContainerFiles& files, int file);

}  // namespace feedline
