#include "exec/timeline.h"

#include "core/fail.h"

namespace feedline {

Timeline::Timeline(const Program& program, int batch_size) : batch_size_(batch_size) {
  for (int index = 0; index < std::ssize(program.nodes); ++index) {
    const ProgramNode& node = program.nodes[index];
    const auto* source = dynamic_cast<const RecordSource*>(node.op.get());
    if (source == nullptr) continue;
    try {
      samplers_.try_emplace(index, source->record_count(), source->sampling(), node.random_key,
                            batch_size);
    } catch (const Error& error) {
      throw node.blame(error);
    }
  }
}

std::optional<int64_t> Timeline::epoch_steps(LastBatch last_batch) const {
  if (first() == nullptr) return std::nullopt;
  return first()->layout(0, last_batch).steps();
}

void Timeline::check(Cursor cursor) const {
  constexpr int64_t kFarthest = int64_t{1} << 46;
  const bool is_bounded = last_batch_ && first() != nullptr;
  if (cursor.epoch < 0 || cursor.epoch > kFarthest / (first() ? first()->longest_shard() : 1) ||
      cursor.offset < 0 || cursor.offset > kFarthest ||
      (is_bounded && cursor.offset > 0 &&
       cursor.offset >= first()->layout(cursor.epoch, *last_batch_).length)) {
    fail_argument("expected a position inside an epoch, got sample {} of epoch {}", cursor.offset,
                  cursor.epoch);
  }
}

Slots Timeline::next(Cursor begin, std::optional<int> offered) const {
  if (!last_batch_ || first() == nullptr) {
    const int count = offered.value_or(batch_size_);
    return {begin, {begin.epoch, begin.offset + count}, count};
  }
  const EpochLayout layout = first()->layout(begin.epoch, *last_batch_);
  const int64_t left = layout.length - begin.offset;
  const int count = std::min(offered.value_or(batch_size_), layout.size_at(begin.offset));
  const Cursor end =
      count == left ? Cursor{begin.epoch + 1, 0} : Cursor{begin.epoch, begin.offset + count};
  return {begin, end, count};
}

Place Timeline::place(const Slots& slots, int index) const {
  const int64_t offset = slots.begin.offset + index;
  return last_batch_ || first() == nullptr ? Place{slots.begin.epoch, offset}
                                           : first()->locate(offset);
}

RandomStream Timeline::random(uint64_t key, const Slots& slots, int index) const {
  const Place at = place(slots, index);
  return {mix_key(key, at.epoch),
          static_cast<uint64_t>(first() ? first()->position(at) : at.index)};
}

int64_t Timeline::record(int node, const Slots& slots, int index) const {
  const Sampler& sampler = samplers_.at(node);
  const int64_t offset = slots.begin.offset + index;
  if (!last_batch_) return sampler.record(sampler.locate(offset));
  // A reader as long as the first shares its epochs; any other is an endless stream beside them.
  if (sampler.record_count() == first()->record_count() &&
      sampler.sampling().num_shards == first()->sampling().num_shards) {
    return sampler.record({slots.begin.epoch, offset});
  }
  return sampler.record(sampler.locate(slots.begin.epoch * first()->longest_shard() + offset));
}

}  // namespace feedline
