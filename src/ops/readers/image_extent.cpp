#include "ops/readers/image_extent.h"

#include <vector>

#include "codecs/image.h"
#include "core/fail.h"

namespace feedline {

Shape image_extent(const Folder& folder, const FileIndex& index, int64_t entry) try {
  constexpr int64_t kFirstLocal = 4 << 10, kFirstRemote = 64 << 10, kGrowth = 16;
  const File file(folder, index.name(entry), {0, kFirstRemote});
  std::vector<uint8_t> start;
  for (int64_t size = file.is_remote() ? kFirstRemote : kFirstLocal;; size *= kGrowth) {
    const int64_t known = std::ssize(start);
    start.resize(std::min(size, file.size()));
    file.read(known, std::as_writable_bytes(std::span(start).subspan(known)));
    try {
      const ImageInfo info = probe_image(start);
      return {info.height, info.width};
    } catch (const Error& error) {
      if (size >= file.size() || error.kind() != ErrorKind::bad_data) throw;
    }
  }
} catch (const Error& error) {
  fail(error.kind(), "in \"{}\": {}", index.source(entry).location, error.what());
}

}  // namespace feedline
