#include <algorithm>
#include <cstring>
#include <future>

#include "core/helper_thread.h"
#include "io/containers/byte_supply.h"

namespace feedline {
namespace {

class LocalSupply : public ByteSupply {
 public:
  LocalSupply(std::shared_ptr<const File> file, int64_t position)
      : file_(std::move(file)), position_(std::min(position, file_->size())) {}

  size_t read(std::span<char> to) override {
    to = to.first(std::min(std::ssize(to), most_left()));
    file_->read(position_, std::as_writable_bytes(to));
    return skip(std::ssize(to));
  }

  int64_t skip(int64_t count) final {
    count = std::min(count, most_left());
    position_ += count;
    return count;
  }

  int64_t most_left() const final { return file_->size() - position_; }

 protected:
  std::shared_ptr<const File> file_;
  int64_t position_;
};

class RemoteSupply final : public LocalSupply {
 public:
  using LocalSupply::LocalSupply;

  size_t read(std::span<char> to) override {
    if (most_left() == 0) return 0;
    if (position_ >= current_.end) advance();
    const int64_t count = std::min(std::ssize(to), current_.end - position_);
    std::memcpy(to.data(), current_.bytes.get() + (position_ - current_.begin), count);
    return skip(count);
  }

 private:
  // Ranges start small, so that the first record comes soon.
  static constexpr int64_t kFirstRange = 1 << 19, kLargestRange = 8 << 20;

  struct Range {
    int64_t begin = 0, end = 0;
    std::unique_ptr<std::byte[]> bytes;
  };

  void request(int64_t begin) {
    const int64_t end = std::min(begin + range_bytes_, file_->size());
    range_bytes_ = std::min(2 * range_bytes_, kLargestRange);
    requested_end_ = end;
    requested_ = start_helper([file = file_, begin, end] {
      Range range{begin, end, std::make_unique_for_overwrite<std::byte[]>(end - begin)};
      file->read(begin, {range.bytes.get(), static_cast<size_t>(end - begin)});
      return range;
    });
  }

  void advance() {
    if (!requested_.valid() || position_ >= requested_end_) request(position_);
    current_ = await_helper(requested_);
    if (current_.end < file_->size()) request(current_.end);
  }

  int64_t range_bytes_ = kFirstRange;
  Range current_;
  int64_t requested_end_ = 0;
  std::future<Range> requested_;
};

}  // namespace

std::unique_ptr<ByteSupply> supply_file(std::shared_ptr<const File> file, bool fetches_ahead,
                                        int64_t position) {
  if (fetches_ahead) return std::make_unique<RemoteSupply>(std::move(file), position);
  return std::make_unique<LocalSupply>(std::move(file), position);
}

}  // namespace feedline
