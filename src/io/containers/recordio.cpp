#include "io/containers/recordio.h"

#include <algorithm>

#include "core/fail.h"
#include "io/containers/bytes.h"

namespace feedline {
namespace {

constexpr std::string_view kMagic = "\x0a\x23\xd7\xce";
constexpr int64_t kPieceHeader = 8, kImageHeader = 24;

struct Piece {
  explicit Piece(std::string_view header)
      : place(load<uint32_t>(header, 4) >> 29), size(load<uint32_t>(header, 4) & 0x1fffffffU) {}

  bool is_first() const { return place == 0 || place == 1; }
  bool is_last() const { return place == 0 || place == 3; }
  int64_t padded_size() const { return kPieceHeader + (size + 3) / 4 * 4; }

  uint32_t place;  // 0 only, 1 first, 2 middle, 3 last.
  int64_t size;
};

std::optional<Piece> piece_at(std::string_view bytes) {
  if (bytes.size() < kPieceHeader || !bytes.starts_with(kMagic)) return std::nullopt;
  const Piece piece(bytes);
  return piece.place <= 3 ? std::optional(piece) : std::nullopt;
}

bool is_record_start(std::string_view bytes) {
  const auto piece = piece_at(bytes);
  return piece && piece->is_first();
}

// Whether there was a whole record to pass.
bool pass_record(ByteStream& stream) {
  for (bool is_first = true;; is_first = false) {
    const auto piece = piece_at(stream.peek(kPieceHeader));
    if (!piece || piece->is_first() != is_first || !stream.consume(kPieceHeader + piece->size)) {
      return false;
    }
    stream.consume(-piece->size & 3);
    if (piece->is_last()) return true;
  }
}

bool is_between_records(ByteStream& stream) {
  const std::string_view header = stream.peek(kPieceHeader);
  return header.empty() || is_record_start(header);
}

std::string_view join_pieces(std::string_view record, int64_t offset, std::string& joined) {
  joined.clear();
  for (bool is_first = true;; is_first = false) {
    const auto piece = piece_at(record);
    if (!piece || piece->is_first() != is_first ||
        kPieceHeader + piece->size > std::ssize(record)) {
      fail_data(
          "expected a whole record at offset {}, got other bytes: the file is damaged, or "
          "does not match its index",
          offset);
    }
    const std::string_view data = record.substr(kPieceHeader, piece->size);
    if (is_first && piece->is_last()) return data;
    joined += data;
    if (piece->is_last()) return joined;
    joined += kMagic;
    record.remove_prefix(std::min(piece->padded_size(), std::ssize(record)));
  }
}

}  // namespace

LabelledImage parse_recordio(std::string_view record, int64_t offset, std::string& joined) {
  const std::string_view data = join_pieces(record, offset, joined);
  // A count of 0 means that the one label is in the header.
  const size_t label_bytes = data.size() < 4 ? 0 : size_t{4} * load<uint32_t>(data);
  if (data.size() < kImageHeader + label_bytes) {
    fail_data("expected {} bytes of header and labels in the record at offset {}, got {}",
              kImageHeader + label_bytes, offset, data.size());
  }
  return {label_bytes == 0 ? data.substr(4, 4) : data.substr(kImageHeader, label_bytes),
          data.substr(kImageHeader + label_bytes)};
}

std::optional<float> peek_recordio_label(const ContainerFiles& files, int file, Stretch record) {
  constexpr int64_t kEnough = kPieceHeader + kImageHeader + 4;
  const std::string head = files.read(file, {record.offset, std::min(record.size, kEnough)});
  if (head.size() < kEnough - 4 || !is_record_start(head)) return std::nullopt;
  if (load<uint32_t>(head, kPieceHeader) == 0) return load<float>(head, kPieceHeader + 4);
  return head.size() < kEnough ? std::nullopt : std::optional(load<float>(head, kEnough - 4));
}

Stretch trim_recordio(const ContainerFiles& files, int file, Stretch record) {
  constexpr int64_t kWorthAnotherRead = 1 << 20;
  if (record.size < kWorthAnotherRead) return record;
  const auto piece = piece_at(files.read(file, {record.offset, kPieceHeader}));
  if (piece && !piece->is_last()) return record;
  return {record.offset, std::min(record.size, piece ? piece->padded_size() : kPieceHeader)};
}

RecordTable scan_recordio(const ContainerFiles& files, int file) {
  RecordTable table;
  ByteStream stream = files.stream(file, "");
  while (!stream.peek(1).empty()) {
    int64_t offset = stream.position();
    // A length has no checksum, so it counts as right only if it leads to the next record.
    const bool is_whole = pass_record(stream);
    const int64_t end = stream.position();
    if (is_whole && is_between_records(stream)) {
      table.add({offset, end - offset});
      continue;
    }
    const std::string follower(stream.peek(kPieceHeader));
    stream = files.stream(file, ByteStream::Mark{offset + 4}.to_bookmark(), /*reads_little=*/true);
    while (!is_between_records(stream)) stream.consume(4);
    const int64_t next = std::min(stream.position(), files.size(file));
    const bool is_followers_fault = follower.size() < kPieceHeader
                                        ? kMagic.starts_with(follower.substr(0, 4))
                                        : end + Piece(follower).padded_size() == next;
    if (is_whole && end < next && is_followers_fault) {
      table.add({offset, end - offset});
      offset = end;
    }
    table.add_damage(
        offset, fmt::format("expected a RecordIO record at offset {}, got damage up to offset {}",
                            offset, next));
    stream = files.stream(file, stream.mark().to_bookmark());
  }
  return table;
}

std::vector<int64_t> read_recordio_offsets(const IndexText& index) {
  std::vector<int64_t> offsets;
  for (const IndexLine& line : index.lines()) {
    offsets.push_back(index.two_numbers(line, "a number and an offset").second);
  }
  std::ranges::sort(offsets);
  return offsets;
}

RecordTable load_recordio_index(const ContainerFiles& files, int file, const IndexText& index,
                                std::span<const int64_t> offsets, int64_t origin) {
  const int64_t size = files.size(file);
  RecordTable table;
  for (const int64_t listed : offsets) {
    index.check_within({listed - origin, kPieceHeader}, size);
    const auto next = std::ranges::upper_bound(offsets, listed);
    table.add({listed - origin, (next == offsets.end() ? size + origin : *next) - listed});
  }
  index.spot_check(offsets.size(), [&](size_t i) -> std::optional<int64_t> {
    const int64_t offset = offsets[i] - origin;
    if (is_record_start(files.read(file, {offset, kPieceHeader}))) return std::nullopt;
    return offset;
  });
  const int64_t last = offsets.empty() ? 0 : offsets.back() - origin;
  ByteStream tail = files.stream(file, ByteStream::Mark{last}.to_bookmark(), /*reads_little=*/true);
  if ((offsets.empty() || pass_record(tail)) && is_record_start(tail.peek(kPieceHeader))) {
    index.fail_mismatch(fmt::format("it ends at offset {} of {}", tail.position(), size));
  }
  return table;
}

}  // namespace feedline
