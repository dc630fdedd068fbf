#include "io/zip.h"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <memory>

#include "core/fail.h"
#include "io/containers/checksums.h"

namespace feedline {
namespace {

constexpr int64_t kSeeZip64 = 0xffffffff;

void check_inside(const ByteSource& archive, int64_t offset, int64_t size) {
  if (offset < 0 || size < 0 || offset > archive.size || size > archive.size - offset) {
    fail_data("expected a ZIP archive with {} bytes at offset {}, but it ends after {}", size,
              offset, archive.size);
  }
}

std::string read_record(const ByteSource& archive, int64_t offset, int64_t size,
                        std::string_view signature) {
  check_inside(archive, offset, size);
  std::string record = archive.text(offset, size);
  if (size > 0 && !record.starts_with(signature)) {
    fail_data("expected a ZIP record at offset {}, got something else", offset);
  }
  return record;
}

std::string read_directory(const ByteSource& archive) {
  constexpr int64_t kLongestEnd = 22 + 0xffff + 20, kLocator = 20;
  const int64_t tail_size = std::min(archive.size, kLongestEnd);
  const std::string tail = archive.text(archive.size - tail_size, tail_size);
  const size_t end = tail.rfind("PK\5\6");
  if (end == std::string::npos) fail_data("expected a whole ZIP archive, got one without its end");
  if (end < kLocator || tail.compare(end - kLocator, 4, "PK\6\7") != 0) {
    return read_record(archive, little_endian(tail, end + 16, 4), little_endian(tail, end + 12, 4),
                       "PK\1\2");
  }
  const std::string wide =
      read_record(archive, little_endian(tail, end - kLocator + 8, 8), 56, "PK\6\6");
  return read_record(archive, little_endian(wide, 48, 8), little_endian(wide, 40, 8), "PK\1\2");
}

void read_wide_fields(std::string_view extras, ZipMember& member) {
  for (size_t at = 0; at < extras.size(); at += 4 + little_endian(extras, at + 2, 2)) {
    if (little_endian(extras, at, 2) != 1) continue;
    size_t next = at + 4;
    for (int64_t* field : {&member.size, &member.stored_size, &member.header_offset}) {
      if (*field != kSeeZip64) continue;
      *field = little_endian(extras, next, 8);
      next += 8;
    }
  }
}

class Inflater {
 public:
  Inflater(ByteSource stored, ZipMember member)
      : stored_(std::move(stored)), member_(std::move(member)) {
    if (inflateInit2(&stream_, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(&stream_); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  void read(int64_t offset, std::span<std::byte> to) {
    if (offset < given_) {
      inflateReset(&stream_);
      stream_.avail_in = 0;
      given_ = taken_ = 0;
      checksum_ = 0;
    }
    std::array<std::byte, 16 << 10> unwanted;
    while (given_ < offset) {
      inflate_some(std::span(unwanted).first(std::min<int64_t>(offset - given_, unwanted.size())));
    }
    while (!to.empty()) to = to.subspan(inflate_some(to));
    if (given_ == member_.size && static_cast<int64_t>(checksum_) != member_.checksum)
      fail_damaged();
  }

 private:
  size_t inflate_some(std::span<std::byte> to) {
    if (stream_.avail_in == 0) {
      // The first piece is small, since often only a header is wanted.
      input_ = stored_.text(
          taken_, std::min<int64_t>(stored_.size - taken_, taken_ == 0 ? 4 << 10 : 1 << 20));
      taken_ += std::ssize(input_);
      stream_.next_in = reinterpret_cast<Bytef*>(input_.data());
      stream_.avail_in = input_.size();
    }
    auto* const output = reinterpret_cast<Bytef*>(to.data());
    stream_.next_out = output;
    stream_.avail_out = std::min<size_t>(to.size(), 1 << 30);
    const int status = inflate(&stream_, Z_NO_FLUSH);
    const int64_t count = stream_.next_out - output;
    if (status != Z_OK && (status != Z_STREAM_END || count == 0)) fail_damaged();
    checksum_ = crc32(checksum_, output, count);
    given_ += count;
    return count;
  }

  [[noreturn]] void fail_damaged() const {
    fail_data("the compressed data of \"{}\" is damaged", member_.name);
  }

  ByteSource stored_;
  ZipMember member_;
  z_stream stream_{};
  std::string input_;
  int64_t taken_ = 0, given_ = 0;
  uLong checksum_ = 0;
};

// Verifies an uncompressed member, if all of it is read from front to back.
class Verifier {
 public:
  Verifier(ByteSource stored, ZipMember member)
      : stored_(std::move(stored)), member_(std::move(member)) {}

  void read(int64_t offset, std::span<std::byte> to) {
    stored_.read(offset, to);
    if (offset > verified_ || offset + std::ssize(to) <= verified_) return;
    const auto fresh = to.subspan(verified_ - offset);
    checksum_ = gzip_crc(checksum_, {reinterpret_cast<const char*>(fresh.data()), fresh.size()});
    verified_ += std::ssize(fresh);
    if (verified_ == stored_.size && checksum_ != member_.checksum) {
      fail_data("the data of \"{}\" is damaged", member_.name);
    }
  }

 private:
  ByteSource stored_;
  ZipMember member_;
  int64_t verified_ = 0;
  uint32_t checksum_ = 0;
};

}  // namespace

std::vector<ZipMember> list_zip(const ByteSource& archive) {
  constexpr size_t kFixedPart = 46;
  const std::string directory = read_directory(archive);
  std::vector<ZipMember> members;
  for (std::string_view rest = directory; !rest.empty();) {
    const auto field = [&](size_t offset, size_t size) {
      return little_endian(rest, offset, size);
    };
    const size_t name = field(28, 2), extras = field(30, 2), comment = field(32, 2);
    if (!rest.starts_with("PK\1\2") || rest.size() < kFixedPart + name + extras + comment) {
      fail_data("the ZIP archive's directory is damaged at entry {}", members.size());
    }
    members.push_back({std::string(rest.substr(kFixedPart, name)), field(10, 2), field(16, 4),
                       field(24, 4), field(20, 4), field(42, 4)});
    read_wide_fields(rest.substr(kFixedPart + name, extras), members.back());
    rest.remove_prefix(kFixedPart + name + extras + comment);
  }
  return members;
}

ByteSource open_zip_member(const ByteSource& archive, const ZipMember& member) {
  constexpr int64_t kFixedPart = 30, kBestRatio = 1032;
  const std::string header = read_record(archive, member.header_offset, kFixedPart, "PK\3\4");
  const int64_t start = member.header_offset + kFixedPart + little_endian(header, 26, 2) +
                        little_endian(header, 28, 2);
  check_inside(archive, start, member.stored_size);
  ByteSource stored{member.stored_size, archive.cheap_gap,
                    [read = archive.read, start](int64_t offset, std::span<std::byte> to) {
                      read(start + offset, to);
                    }};
  if (member.method == 0) {
    const auto verifier = std::make_shared<Verifier>(std::move(stored), member);
    return {member.stored_size, archive.cheap_gap,
            [verifier](int64_t offset, std::span<std::byte> to) { verifier->read(offset, to); }};
  }
  if (member.method != Z_DEFLATED) {
    fail_data("expected \"{}\" to be stored or deflated, got ZIP method {}", member.name,
              member.method);
  }
  if (member.size < 0 || member.size / kBestRatio > member.stored_size) {
    fail_data("\"{}\" claims {} bytes, which its {} cannot hold", member.name, member.size,
              member.stored_size);
  }
  const auto inflater = std::make_shared<Inflater>(std::move(stored), member);
  return {member.size, 256,
          [inflater](int64_t offset, std::span<std::byte> to) { inflater->read(offset, to); }};
}

}  // namespace feedline
