#include "exec/order/timeline.h"

#include "core/fail.h"

namespace feedline {
namespace {

Cursor after(const Cursor& begin, int64_t count, int64_t epoch_length) {
  return begin.offset + count >= epoch_length ? Cursor{begin.epoch + 1, 0}
                                              : Cursor{begin.epoch, begin.offset + count};
}

}  // namespace

Timeline::Timeline(const Program& program, int batch_size)
    : batch_size_(batch_size), mixture_(Mixture::find(program)) {
  const bool is_fed = std::ranges::any_of(program.nodes, [](const ProgramNode& node) {
    return dynamic_cast<const BatchSource*>(node.op.get()) != nullptr;
  });
  for (int index = 0; index < std::ssize(program.nodes); ++index) {
    const ProgramNode& node = program.nodes[index];
    const auto* source = dynamic_cast<const RecordSource*>(node.op.get());
    if (source == nullptr) continue;
    try {
      add_reader(index, *source, node.random_key);
      if (buckets_ && is_fed) {
        fail_argument(
            "expected buckets or an external source to decide the batches' sizes, got both");
      }
    } catch (const Error& error) {
      throw node.blame(error);
    }
  }
  if (mixture_) lead_with_mixture();
}

void Timeline::add_reader(int node, const RecordSource& source, uint64_t key) {
  const bool is_streamed = source.part_count() > 0;
  const bool leads = is_streamed || source.sampling().buckets.is_used();
  if (leads && (stream_ || buckets_ || mixture_)) {
    fail_argument(
        "expected only one stream, set of buckets or mix to decide the epochs, got {} too",
        is_streamed ? "this stream" : "these buckets");
  }
  if (leads || leader_node_ < 0) leader_node_ = node;
  if (is_streamed) {
    stream_ = std::make_unique<Stream>(source, key, batch_size_);
    return;
  }
  samplers_.try_emplace(node, source, key, batch_size_);
  if (leads) buckets_.emplace(source, key, batch_size_);
}

void Timeline::lead_with_mixture() {
  const Sampling& first = samplers_.at(mixture_->members().begin()->first).sampling();
  std::map<int, int64_t> sizes;  // By source, which may have several readers side by side.
  for (const auto& [node, source] : mixture_->members()) {
    const Sampler& member = samplers_.at(node);
    if (member.sampling().num_shards != first.num_shards ||
        member.sampling().shard_id != first.shard_id) {
      fail_argument("[readers.mix] expected the same `shard_id` and `num_shards` for all readers");
    }
    sizes.try_emplace(source, member.sample_count());
  }
  int64_t total = 0;
  for (const auto& [source, size] : sizes) total += size;
  const Sampling sampling{.shard_id = first.shard_id,
                          .num_shards = first.num_shards,
                          .stick_to_shard = true,
                          .samples_per_epoch = mixture_->samples_per_epoch()};
  mixed_.emplace(total, sampling, 0, batch_size_);
}

void Timeline::share_order(Share share, const Program& program) {
  if (stream_) {
    fail_argument(
        "expected readers with an index in an order that ranks share, got a stream; give it "
        "`shard_id` and `num_shards` instead");
  }
  if (leader() == nullptr) fail_argument("expected a reader whose order ranks can share, got none");
  for (const auto& [node, sampler] : samplers_) {
    if (sampler.sampling().num_shards == 1 && !sampler.sampling().pad_last_batch) continue;
    throw program.nodes[node].blame(
        {ErrorKind::invalid_argument,
         "expected no `num_shards` or `pad_last_batch` in an order that ranks share"});
  }
  share_ = share;
  take_keys(program);
}

// Ranks may have different seeds, so a shared order keeps only which readers shuffle alike.
uint64_t Timeline::order_key(const Program& program, int node) const {
  const uint64_t key = program.nodes[node].random_key;
  if (!share_) return key;
  const auto first_alike = std::ranges::find_if(
      samplers_, [&](const auto& other) { return program.nodes[other.first].random_key == key; });
  return mix_key(samplers_.at(node).sampling().shuffle_seed,
                 std::distance(samplers_.begin(), first_alike));
}

// With buckets, the items that are dealt are whole batches.
Share::Step Timeline::shared_step(const Cursor& begin) const {
  if (buckets_) {
    const LastBatch last_batch = last_batch_.value_or(LastBatch::partial);
    return share_->step(buckets_->steps(last_batch) - begin.offset / batch_size_, 1,
                        last_batch_.value_or(LastBatch::pad));
  }
  if (!last_batch_) return share_->step(INT64_MAX, batch_size_, LastBatch::pad);
  return share_->step(leader()->sample_count() - begin.offset, batch_size_, *last_batch_);
}

Slots Timeline::next_shared(const Cursor& begin) const {
  const Share::Step step = shared_step(begin);
  const int positions = buckets_ ? batch_size_ : 1;
  Slots slots{begin, {begin.epoch, begin.offset + step.taken * positions}, step.count};
  if (step.is_last) slots.end = {begin.epoch + 1, 0};
  slots.first = step.first * positions;
  if (buckets_ && step.count > 0) {
    const LastBatch last_batch = last_batch_.value_or(LastBatch::partial);
    const int64_t number = (begin.offset / batch_size_ + step.first) % buckets_->steps(last_batch);
    slots.bucket = buckets_->batch(begin.epoch, number, last_batch);
    slots.count = static_cast<int>(slots.bucket.records.size());
  }
  return slots;
}

Cursor Timeline::resumed(const Cursor& stored) const {
  const bool is_over = share_ && stored.offset > 0 && shared_step(stored).taken == 0;
  return is_over ? Cursor{stored.epoch + 1, 0} : stored;
}

void Timeline::take_keys(const Program& program) {
  for (auto& [node, sampler] : samplers_) sampler.set_key(order_key(program, node));
  if (buckets_) buckets_->set_key(order_key(program, leader_node_));
  if (stream_) stream_->set_key(program.nodes[leader_node_].random_key);
}

const Sampler* Timeline::sampler(int node) const {
  const auto found = samplers_.find(node);
  return found == samplers_.end() ? nullptr : &found->second;
}

std::optional<int64_t> Timeline::epoch_steps(LastBatch last_batch) const {
  if (stream_) return stream_->steps(last_batch);
  if (share_ && buckets_) return share_->steps(buckets_->steps(last_batch), 1, last_batch);
  if (share_) return share_->steps(leader()->sample_count(), batch_size_, last_batch);
  if (buckets_) return buckets_->steps(last_batch);
  if (leader() == nullptr) return std::nullopt;
  return leader()->layout(0, last_batch).steps();
}

void Timeline::check(const Cursor& cursor, std::optional<LastBatch> last_batch) const {
  constexpr int64_t kFarthest = int64_t{1} << 46;
  int64_t length = leader() != nullptr ? leader()->sample_count() : 1;
  if (stream_) length = stream_->sampling().samples_per_epoch;
  bool is_inside = cursor.epoch >= 0 && cursor.epoch <= kFarthest / std::max<int64_t>(length, 1) &&
                   cursor.offset >= 0 && cursor.offset <= kFarthest;
  if (is_inside && cursor.offset > 0 && buckets_) {
    is_inside =
        cursor.offset % batch_size_ == 0 &&
        cursor.offset / batch_size_ < buckets_->steps(last_batch.value_or(LastBatch::partial));
  } else if (is_inside && cursor.offset > 0 && last_batch && leader() != nullptr) {
    is_inside = cursor.offset < (share_ ? leader()->sample_count()
                                        : leader()->layout(cursor.epoch, *last_batch).length);
  }
  if (!is_inside) {
    fail_argument("expected a position inside an epoch, got sample {} of epoch {}", cursor.offset,
                  cursor.epoch);
  }
}

Slots Timeline::next(const Cursor& begin, std::optional<int> offered) {
  if (share_) return next_shared(begin);
  const int most = offered.value_or(batch_size_);
  if (stream_) {
    auto [items, end] = stream_->take(most, last_batch_);
    const auto count = static_cast<int>(items.size());
    return {begin, std::move(end), count, {}, std::move(items)};
  }
  if (buckets_) {
    // Whatever a batch holds, it takes a whole batch's positions, so that they tell its step.
    const LastBatch last_batch = last_batch_.value_or(LastBatch::partial);
    const int64_t steps = buckets_->steps(last_batch);
    auto drawn = steps == 0 ? Buckets::Drawn{}
                            : buckets_->batch(begin.epoch, begin.offset / batch_size_, last_batch);
    const auto count = static_cast<int>(drawn.records.size());
    return {begin, after(begin, batch_size_, steps * batch_size_), count, std::move(drawn)};
  }
  if (!last_batch_ || leader() == nullptr) return {begin, {begin.epoch, begin.offset + most}, most};
  const EpochLayout layout = leader()->layout(begin.epoch, *last_batch_);
  const int count = std::min(most, layout.size_at(begin.offset));
  return {begin, after(begin, count, layout.length), count};
}

Place Timeline::place(const Slots& slots, int index) const {
  if (stream_) return slots.streamed[index].place;
  const int64_t offset = slots.begin.offset + slots.first + index;
  return last_batch_ || buckets_ || leader() == nullptr ? Place{slots.begin.epoch, offset}
                                                        : leader()->locate(offset);
}

// The sample's number among all that this pipeline has taken.
int64_t Timeline::serial(const Slots& slots, int index) const {
  return slots.begin.epoch * (last_batch_ ? leader()->longest_shard() : 0) + slots.begin.offset +
         slots.first + index;
}

RandomStream Timeline::random(uint64_t key, const Slots& slots, int index) const {
  const Place at = place(slots, index);
  int64_t position = at.index;
  if (stream_) {
    position = at.index * stream_->sampling().num_shards + stream_->sampling().shard_id;
  } else if (leader() != nullptr) {
    position = leader()->position(at);
  }
  return {mix_key(key, at.epoch), static_cast<uint64_t>(position)};
}

int Timeline::mixed_source(const Slots& slots, int index) const {
  return mixture_->turn(serial(slots, index)).source;
}

int64_t Timeline::record(int node, const Slots& slots, int index) const {
  const Sampler& own = samplers_.at(node);
  if (mixture_ && mixture_->members().contains(node)) {
    return own.record(own.locate(mixture_->turn(serial(slots, index)).number));
  }
  if (stream_) return record_beside_stream(own, place(slots, index));
  // A reader as long as the leader shares its epochs; any other is an endless stream beside them.
  const bool is_alike = own.sample_count() == leader()->sample_count() &&
                        own.sampling().num_shards == leader()->sampling().num_shards;
  if (buckets_) {
    // Positions have gaps where batches are short, but the leader's records have none.
    const int64_t led = slots.bucket.records[index];
    if (is_alike && !own.draws()) return led;
    return own.record(own.locate(slots.begin.epoch * leader()->sample_count() + led));
  }
  return own.record(last_batch_ && is_alike ? place(slots, index)
                                            : own.locate(serial(slots, index)));
}

int64_t Timeline::record_beside_stream(const Sampler& own, Place at) const {
  const int64_t total = stream_->sampling().samples_per_epoch;
  if (total == 0 || total == own.sample_count()) return own.record(at);
  const int64_t length = WindowReader::shard_size(stream_->sampling(), total);
  return own.record(own.locate(at.epoch * length + at.index));
}

}  // namespace feedline
