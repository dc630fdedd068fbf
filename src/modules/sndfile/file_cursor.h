#pragma once

#include <cstdio>
#include <exception>

#include "codecs/audio/sound.h"

namespace feedline::audio {

/// A file as a C library's callbacks see it. An exception must not pass through those, so it waits.
struct FileCursor {
  const SoundFile& file;
  int64_t position = 0;
  std::exception_ptr failure;

  static FileCursor& of(void* cursor) { return *static_cast<FileCursor*>(cursor); }

  static int64_t read(void* to, int64_t count, void* handle) {
    FileCursor& cursor = of(handle);
    if (cursor.failure || count <= 0) return 0;
    try {
      count = cursor.file.read(cursor.position, std::span(static_cast<std::byte*>(to), count));
      cursor.position += count;
      return count;
    } catch (...) {
      cursor.failure = std::current_exception();
      return 0;
    }
  }

  static int64_t seek(int64_t offset, int whence, void* handle) {
    FileCursor& cursor = of(handle);
    const int64_t origin = whence == SEEK_SET   ? 0
                           : whence == SEEK_CUR ? cursor.position
                                                : cursor.file.size();
    if (__builtin_add_overflow(origin, offset, &offset) || offset < 0) return -1;
    return cursor.position = offset;
  }

  void throw_failure() const {
    if (failure) std::rethrow_exception(failure);
  }
};

}  // namespace feedline::audio
