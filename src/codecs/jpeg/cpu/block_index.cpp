#include "codecs/jpeg/cpu/block_index.h"

#include <algorithm>

namespace feedline::jpeg::cpu {
namespace {

// Below this many bits for each lane, falling into step costs more than the lanes save.
constexpr uint32_t kMinGuessedBits = 1024;
// Restart intervals up to this length are given to one lane each.
constexpr uint32_t kMaxShortBits = Skipper::kMaxBits / (2 * Skipper::kLanes);

// One restart interval, and the bounds of its blocks that are known so far.
struct Interval {
  uint32_t start_bit = 0;
  uint32_t end_bit = 0;
  uint32_t blocks = 0;
  uint32_t wanted = 0;
  uint32_t* bounds = nullptr;
  uint32_t found = 0;
  bool damaged = false;

  uint32_t bits() const { return end_bit - start_bit; }
  uint32_t position() const { return bounds[found]; }
  bool is_open() const { return found < wanted && position() < end_bit; }
  bool is_complete() const { return found == wanted && position() <= end_bit && !damaged; }
};

// Stretches that go through the lanes together. Their positions count from a whole byte.
class Batch {
 public:
  Batch(Skipper& skipper, uint32_t first_bit) : skipper_(skipper), origin_(first_bit & ~7u) {}

  int size() const { return size_; }
  bool has_room_until(uint32_t end_bit) const {
    return size_ < Skipper::kMaxStretches && end_bit - origin_ <= Skipper::kMaxBits;
  }

  void add(uint32_t start_bit, uint32_t end_bit, int slot) {
    log_starts_[size_] = log_used_;
    stretches_[size_++] = {make_cursor(start_bit - origin_, slot, log_used_), end_bit - origin_};
    log_used_ += Skipper::log_room(end_bit - start_bit);
  }

  void run(const uint8_t* bytes) { skipper_.run(bytes + origin_ / 8, {stretches_, size_t(size_)}); }

  std::span<const uint32_t> log(int i) const {
    return {skipper_.log + log_starts_[i], skipper_.log + log_index_of(stretches_[i].cursor)};
  }

  uint32_t block_end(uint32_t entry) const { return origin_ + position_of(entry); }

  void append(std::span<const uint32_t> entries, Interval& interval) const {
    const size_t count = std::min<size_t>(entries.size(), interval.wanted - interval.found);
    uint32_t* out = interval.bounds + interval.found + 1;
    const uint32_t origin = origin_;
    uint32_t damaged = 0;
    for (size_t i = 0; i < count; ++i) {
      out[i] = origin + position_of(entries[i]);
      damaged |= overran(entries[i]);
    }
    interval.damaged |= damaged != 0;
    interval.found += count;
  }

 private:
  Skipper& skipper_;
  uint32_t origin_;
  uint32_t log_used_ = 0;
  int size_ = 0;
  Stretch stretches_[Skipper::kMaxStretches];
  uint32_t log_starts_[Skipper::kMaxStretches];
};

class Search {
 public:
  Search(Skipper& skipper, const BitStream& stream, const BlockIndexer::Request& request,
         uint32_t* bounds)
      : skipper_(skipper), stream_(stream), request_(request), bounds_(bounds) {}

  bool run() {
    const uint32_t last = (request_.end - 1) / request_.interval_blocks;
    for (uint32_t number = request_.first / request_.interval_blocks; number <= last;) {
      Batch batch(skipper_, stream_.intervals[number]);
      for (uint32_t next = number; next <= last; ++next) {
        const Interval interval = open_interval(next);
        if (interval.bits() == 0) return false;
        if (interval.bits() > kMaxShortBits || !batch.has_room_until(interval.end_bit)) break;
        batch.add(interval.start_bit, interval.end_bit, 0);
      }
      if (batch.size() < 2) {
        if (!index_by_guessing(open_interval(number++))) return false;
        continue;
      }
      batch.run(stream_.bytes);
      for (int i = 0; i < batch.size(); ++i) {
        Interval interval = open_interval(number++);
        batch.append(batch.log(i), interval);
        if (!interval.is_complete()) return false;
      }
    }
    return true;
  }

 private:
  Interval open_interval(uint32_t number) const {
    const uint32_t first = number * request_.interval_blocks;
    uint32_t* bounds = bounds_ + first + number;
    bounds[0] = stream_.intervals[number];
    return {bounds[0], stream_.intervals[number + 1],
            std::min(request_.interval_blocks, request_.image_blocks - first),
            std::min(request_.interval_blocks, request_.end - first), bounds};
  }

  int slot_of_block(uint32_t block) const { return block % skipper_.codes->period; }

  void add_one_block(Interval& interval) const {
    const uint32_t start = interval.position();
    const Cursor end = skipper_.skip_block(stream_.bytes, start, slot_of_block(interval.found));
    interval.bounds[++interval.found] = start + position_of(end);
    interval.damaged |= overran(end);
  }

  // How far to go in the next round. Falling short costs another round, and going too far is waste.
  static uint32_t bits_to_try(const Interval& interval) {
    const uint64_t left = interval.end_bit - interval.position();
    const uint64_t likely =
        left * (interval.wanted - interval.found) / (interval.blocks - interval.found);
    const uint64_t tried = interval.wanted == interval.blocks ? left : likely * 7 / 8 + 8192;
    return std::min<uint64_t>({tried, left, Skipper::kMaxBits});
  }

  // All lanes but the first start at arbitrary bits, pretending that an MCU starts there.
  bool index_by_guessing(Interval interval) const {
    while (interval.is_open()) {
      const uint32_t start = interval.position();
      const uint32_t share = bits_to_try(interval) / Skipper::kLanes;
      if (share >= kMinGuessedBits) {
        Batch batch(skipper_, start);
        for (int i = 0; i < Skipper::kLanes; ++i) {
          batch.add(start + i * share, start + (i + 1) * share,
                    i == 0 ? slot_of_block(interval.found) : 0);
        }
        batch.run(stream_.bytes);
        batch.append(batch.log(0), interval);
        for (int i = 1; i < Skipper::kLanes; ++i) join(batch, batch.log(i), interval);
      }
      if (interval.is_open()) add_one_block(interval);
    }
    return interval.is_complete();
  }

  // Decodes on until a true block ends where a guessed one of the same slot does. From there the
  // guess is the truth. If that never happens, the lane's work has simply been done again.
  void join(const Batch& batch, std::span<const uint32_t> log, Interval& interval) const {
    for (size_t i = 0; i < log.size() && interval.is_open();) {
      const uint32_t guessed_end = batch.block_end(log[i]);
      if (guessed_end < interval.position()) {
        ++i;
      } else if (guessed_end == interval.position() &&
                 slot_of(log[i]) == slot_of_block(interval.found - 1)) {
        return batch.append(log.subspan(i + 1), interval);
      } else {
        add_one_block(interval);
      }
    }
  }

  Skipper& skipper_;
  const BitStream& stream_;
  const BlockIndexer::Request& request_;
  uint32_t* bounds_;
};

}  // namespace

std::optional<BlockIndex> BlockIndexer::index(const BitStream& stream, const ScanCodes& codes,
                                              const Request& request) {
  if (request.end > stream.intervals.back() / 2) return std::nullopt;
  uint32_t* bounds = bounds_.take(request.end + stream.intervals.size());
  skipper_.prepare(codes);
  if (!Search(skipper_, stream, request, bounds).run()) return std::nullopt;
  return BlockIndex{bounds, request.interval_blocks};
}

}  // namespace feedline::jpeg::cpu
