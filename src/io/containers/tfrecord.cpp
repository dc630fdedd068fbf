#include "io/containers/tfrecord.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/limits.h"
#include "io/containers/bytes.h"
#include "io/containers/checksums.h"

namespace feedline {
namespace {

constexpr int64_t kHeaderBytes = 12, kFrameBytes = 16;

uint32_t masked_crc(std::string_view bytes) { return std::rotr(crc32c(bytes), 15) + 0xa282ead8U; }

int64_t record_size(std::string_view header) { return load<int64_t>(header) + kFrameBytes; }

class TfRecordScanner final : public Scanner {
 public:
  TfRecordScanner(ByteStream stream, bool keeps_contents)
      : stream_(std::move(stream)), keeps_contents_(keeps_contents) {}

  bool next(ScannedRecord& record) override {
    const int64_t offset = stream_.position();
    const std::string_view header = stream_.peek(kHeaderBytes);
    if (header.empty()) return false;
    if (!is_tfrecord_header(header)) {
      record.set_damaged(offset, pass_damage());
      return true;
    }
    const int64_t size = record_size(header);
    record.components.assign(1, {offset, size});
    record.damage.clear();
    record.contents.resize(1);
    const bool is_refused = keeps_contents_ && size > limit_of(Limit::record_bytes);
    if (!stream_.consume(size, keeps_contents_ && !is_refused ? record.contents.data() : nullptr)) {
      record.set_damaged(offset, fmt::format("expected a record of {} bytes at offset {}, got the "
                                             "end of the file after {}",
                                             size, offset, stream_.position() - offset));
    } else if (is_refused) {
      record.set_damaged(offset, describe_large_record(size));
    }
    return true;
  }

  std::string bookmark() const override { return stream_.mark().to_bookmark(); }

 private:
  std::string pass_damage() {
    const int64_t offset = stream_.position();
    std::string_view header = stream_.peek(kHeaderBytes);
    for (; !header.empty() && !is_tfrecord_header(header); header = stream_.peek(kHeaderBytes)) {
      const std::string_view window = stream_.peek(4096);
      int64_t at = 1;
      while (at + kHeaderBytes <= std::ssize(window) && !is_tfrecord_header(window.substr(at)))
        ++at;
      stream_.consume(at);
    }
    return fmt::format("expected a TFRecord header at offset {}, got other bytes; {}", offset,
                       header.empty()
                           ? "nothing after it can be read"
                           : fmt::format("the next is at offset {}", stream_.position()));
  }

  ByteStream stream_;
  bool keeps_contents_;
};

}  // namespace

bool is_tfrecord_header(std::string_view bytes) {
  return bytes.size() >= kHeaderBytes && load<uint64_t>(bytes) >> 48 == 0 &&
         load<uint32_t>(bytes, 8) == masked_crc(bytes.substr(0, 8));
}

std::string_view tfrecord_payload(std::string_view record, int64_t offset) {
  if (!is_tfrecord_header(record) || record_size(record) != std::ssize(record)) {
    fail_data(
        "expected a record of {} bytes at offset {}, got other bytes: the file is damaged, "
        "or does not match its index",
        record.size(), offset);
  }
  const std::string_view payload = record.substr(kHeaderBytes, record.size() - kFrameBytes);
  const uint32_t stored = load<uint32_t>(record, record.size() - 4), found = masked_crc(payload);
  if (stored != found) {
    fail_data("expected the checksum {:08x} for the record at offset {}, got {:08x}", stored,
              offset, found);
  }
  return payload;
}

std::unique_ptr<Scanner> scan_tfrecords(ByteStream stream, bool keeps_contents) {
  return std::make_unique<TfRecordScanner>(std::move(stream), keeps_contents);
}

RecordTable load_tfrecord_index(const ContainerFiles& files, int file, const IndexText& index) {
  RecordTable table;
  int64_t end = 0;
  for (const IndexLine& line : index.lines()) {
    const auto [offset, size] = index.two_numbers(line, "an offset and a size");
    if (size < kFrameBytes) index.fail_line(line, "a size of 16 or more");
    index.check_within({offset, size}, files.size(file));
    end = std::max(end, offset + size);
    table.add({offset, size});
  }
  if (end != files.size(file)) {
    index.fail_mismatch(fmt::format("it ends at offset {} of {}", end, files.size(file)));
  }
  index.spot_check(table.size(), [&](size_t i) -> std::optional<int64_t> {
    const auto [offset, size] = table.components(static_cast<int64_t>(i))[0];
    const std::string header = files.read(file, {offset, kHeaderBytes});
    if (is_tfrecord_header(header) && record_size(header) == size) return std::nullopt;
    return offset;
  });
  return table;
}

}  // namespace feedline
