#include <zlib.h>

#include <algorithm>
#include <deque>
#include <new>
#include <vector>

#include "core/fail.h"
#include "io/containers/byte_supply.h"
#include "io/containers/bytes.h"
#include "io/containers/checksums.h"

namespace feedline {
namespace {

constexpr int kRawWindow = -MAX_WBITS, kGzipWindow = MAX_WBITS + 16;
constexpr size_t kDictionaryBytes = 1 << MAX_WBITS;
constexpr int64_t kLargestRatio = 1032;  // Of deflate.
// Resuming decompresses about this much in vain.
constexpr int64_t kAccessPointSpacing = 1 << 20;

// The state between two deflate blocks. With the dictionary after it, it is an access point.
struct Boundary {
  int64_t file_offset = 0;  // Of the first byte with an unused bit.
  int64_t position = 0;
  uint32_t member_crc = 0, member_size = 0;
  uint64_t unused_bits = 0;
};

struct Inflater : z_stream {
  Inflater() : z_stream{} {
    if (inflateInit2(this, kGzipWindow) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() { inflateEnd(this); }
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
};

class GzipSupply final : public ByteSupply {
 public:
  GzipSupply(std::shared_ptr<const File> file, bool fetches_ahead, std::string_view point)
      : file_size_(file->size()) {
    if (!point.empty()) {
      if (point.size() < sizeof now_ || point.size() > sizeof now_ + kDictionaryBytes) refuse();
      now_ = load<Boundary>(point);
      if (now_.file_offset < 0 || now_.file_offset > file_size_ || now_.position < 0 ||
          now_.unused_bits > 7) {
        refuse();
      }
    }
    input_ = supply_file(std::move(file), fetches_ahead, now_.file_offset);
    if (!point.empty()) resume(point);
  }

  size_t read(std::span<char> to) override {
    to = to.first(std::min<size_t>(to.size(), 1 << 30));
    size_t count = 0;
    while (count == 0 && phase_ != Phase::ended) {
      if (!fault_.empty()) {
        fail_data("expected gzip data at offset {}, got {}; the rest of the file is lost",
                  file_offset(), fault_);
      }
      if (phase_ == Phase::trailer) {
        finish_member();
      } else {
        count = inflate_some(to);
      }
    }
    return count;
  }

  int64_t skip(int64_t count) override {
    discarded_.resize(1 << 16);
    int64_t left = count;
    while (left > 0) {
      const size_t got = read(std::span(discarded_).first(std::min(left, std::ssize(discarded_))));
      if (got == 0) break;
      left -= static_cast<int64_t>(got);
    }
    return count - left;
  }

  int64_t most_left() const override { return (file_size_ - file_offset() + 8) * kLargestRatio; }

  AccessPoint access_point(int64_t position) override {
    const auto is_usable = [&](size_t i) {
      return i < points_.size() && load<Boundary>(*points_[i]).position <= position;
    };
    while (is_usable(1)) points_.pop_front();
    return is_usable(0) ? points_.front() : nullptr;
  }

  void go_to(int64_t position) {
    if (position < now_.position) refuse();
    skip(position - now_.position);
  }

 private:
  enum class Phase { header, blocks, trailer, ended };

  [[noreturn]] static void refuse() {
    fail_argument("expected a bookmark of this gzip file, got a damaged one");
  }

  int64_t file_offset() const { return file_size_ - input_->most_left() - inflater_.avail_in; }

  bool has_input() {
    if (inflater_.avail_in == 0) {
      inflater_.next_in = reinterpret_cast<Bytef*>(compressed_.data());
      inflater_.avail_in = input_->read(compressed_);
    }
    return inflater_.avail_in > 0;
  }

  uint8_t take_byte() {
    --inflater_.avail_in;
    return *inflater_.next_in++;
  }

  // zlib sees bare blocks, since it cannot check a member that it has not read from the start.
  void begin_blocks() {
    inflateReset2(&inflater_, kRawWindow);
    phase_ = Phase::blocks;
  }

  void resume(std::string_view point) {
    begin_blocks();
    if (const auto bits = static_cast<int>(now_.unused_bits); bits > 0 && has_input()) {
      inflatePrime(&inflater_, bits, take_byte() >> (8 - bits));
    }
    inflateSetDictionary(&inflater_, reinterpret_cast<const Bytef*>(point.data()) + sizeof now_,
                         point.size() - sizeof now_);
    points_.push_back(std::make_shared<const std::string>(point));
    last_point_ = now_.position;
  }

  size_t inflate_some(std::span<char> to) {
    has_input();
    inflater_.next_out = reinterpret_cast<Bytef*>(to.data());
    inflater_.avail_out = to.size();
    const int status = inflate(&inflater_, Z_BLOCK);
    const size_t count = to.size() - inflater_.avail_out;
    now_.position += static_cast<int64_t>(count);
    now_.member_size += count;
    now_.member_crc = gzip_crc(now_.member_crc, {to.data(), count});

    constexpr int kInLastBlock = 64, kBetweenBlocks = 128;
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_STREAM_END) {
      phase_ = Phase::trailer;
    } else if (status != Z_OK && status != Z_BUF_ERROR) {
      fault_ = fmt::format("damage ({})", inflater_.msg != nullptr ? inflater_.msg : "unknown");
    } else if ((inflater_.data_type & kBetweenBlocks) != 0) {
      now_.unused_bits = inflater_.data_type & 7;
      if ((inflater_.data_type & kInLastBlock) != 0) return count;
      if (phase_ == Phase::header) begin_blocks();
      if (now_.position - last_point_ >= kAccessPointSpacing) add_point();
    } else if (status == Z_BUF_ERROR && !has_input()) {
      fault_ = "the end of the file";
    }
    return count;
  }

  void add_point() {
    now_.file_offset = file_offset() - (now_.unused_bits > 0 ? 1 : 0);
    std::string point;
    append_bytes(point, now_);
    point.resize(sizeof now_ + kDictionaryBytes);
    uInt size = 0;
    inflateGetDictionary(&inflater_, reinterpret_cast<Bytef*>(point.data()) + sizeof now_, &size);
    point.resize(sizeof now_ + size);
    // A reader is never far behind, so a long member need not keep all of its points.
    if (points_.size() == 4) points_.pop_front();
    points_.push_back(std::make_shared<const std::string>(std::move(point)));
    last_point_ = now_.position;
  }

  void finish_member() {
    std::string trailer;
    while (trailer.size() < 8 && has_input()) trailer += static_cast<char>(take_byte());
    if (trailer.size() < 8) {
      fault_ = "the end of the file";
    } else if (load<uint32_t>(trailer) != now_.member_crc ||
               load<uint32_t>(trailer, 4) != now_.member_size) {
      fault_ = "a wrong checksum, so what came before may be damaged";
    } else {
      while (has_input() && *inflater_.next_in == 0) take_byte();
      now_.member_crc = now_.member_size = 0;
      inflateReset2(&inflater_, kGzipWindow);
      phase_ = has_input() ? Phase::header : Phase::ended;
    }
  }

  int64_t file_size_;
  std::unique_ptr<ByteSupply> input_;
  std::vector<char> compressed_ = std::vector<char>(1 << 18), discarded_;
  Inflater inflater_;
  Phase phase_ = Phase::header;
  Boundary now_;
  std::string fault_;
  std::deque<AccessPoint> points_;
  int64_t last_point_ = 0;
};

}  // namespace

std::unique_ptr<ByteSupply> supply_gzip(std::shared_ptr<const File> file, bool fetches_ahead,
                                        int64_t position, std::string_view access_point) {
  auto supply = std::make_unique<GzipSupply>(std::move(file), fetches_ahead, access_point);
  supply->go_to(position);
  return supply;
}

}  // namespace feedline
