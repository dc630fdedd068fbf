#include "ops/readers/image_extent.h"

#include <vector>

#include "codecs/image.h"
#include "core/fail.h"

namespace feedline {
namespace {

constexpr int64_t kFirstLocalProbe = 4 << 10, kFirstRemoteProbe = 64 << 10, kProbeGrowth = 16;

}  // namespace

Shape image_extent(const ByteSource& bytes, bool is_remote) {
  std::vector<uint8_t> start;
  for (int64_t size = is_remote ? kFirstRemoteProbe : kFirstLocalProbe;; size *= kProbeGrowth) {
    const int64_t known = std::ssize(start);
    start.resize(std::min(size, bytes.size));
    bytes.read(known, std::as_writable_bytes(std::span(start).subspan(known)));
    try {
      const ImageInfo info = probe_image(start);
      return {info.height, info.width};
    } catch (const Error& error) {
      if (size >= bytes.size || error.kind() != ErrorKind::bad_data) throw;
    }
  }
}

Shape image_extent(const Folder& folder, const FileIndex& index, int64_t entry) try {
  const File file(folder, index.name(entry), {0, kFirstRemoteProbe});
  return image_extent(ByteSource::of(file), file.is_remote());
} catch (const Error& error) {
  fail(error.kind(), "in \"{}\": {}", index.source(entry).location, error.what());
}

}  // namespace feedline
