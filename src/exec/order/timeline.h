// Gives each sample its slot: an epoch and a position, from which its record and its random
// numbers follow.
#pragma once

#include <map>
#include <optional>

#include "exec/order/buckets.h"
#include "exec/order/mixture.h"
#include "exec/order/sampler.h"
#include "exec/order/share.h"
#include "exec/order/stream.h"
#include "graph/program.h"

namespace feedline {

/// The samples of one iteration.
struct Slots {
  Cursor begin;
  Cursor end;
  int count = 0;
  Buckets::Drawn bucket{};
  std::vector<StreamItem> streamed{};
  int64_t first = 0;  ///< The positions after `begin` that belong to lower ranks.
};

class Timeline {
 public:
  /// The program's readers must be open. The epochs are those of its stream, buckets or mix if it
  /// has one, and otherwise of its first reader.
  Timeline(const Program& program, int batch_size);

  const Sampler* sampler(int node) const;
  const std::optional<Mixture>& mixture() const { return mixture_; }
  /// Null unless a reader is streamed.
  Stream* stream() const { return stream_.get(); }
  int leader_node() const { return leader_node_; }
  std::optional<LastBatch> epochs() const { return last_batch_; }
  const std::optional<Share>& share() const { return share_; }
  /// Whether a cursor means the same whatever the batch size.
  bool suits_any_batch_size() const { return share_ && !buckets_; }

  // No iteration may be in flight for these three.
  void share_order(Share share, const Program& program);
  void use_epochs(std::optional<LastBatch> last_batch) { last_batch_ = last_batch; }
  void take_keys(const Program& program);

  std::optional<int64_t> epoch_steps(LastBatch last_batch) const;
  void check(const Cursor& cursor, std::optional<LastBatch> last_batch) const;
  /// Where to go on from a stored cursor, which may leave too little for a step of this world.
  Cursor resumed(const Cursor& stored) const;

  bool is_ready(const Cursor& begin) { return !stream_ || stream_->is_ready(begin); }
  /// The iteration that starts at `begin`. `offered` is the size that batch sources ask for.
  Slots next(const Cursor& begin, std::optional<int> offered);

  RandomStream random(uint64_t key, const Slots& slots, int index) const;
  int64_t record(int node, const Slots& slots, int index) const;
  /// The source of a mix whose turn it is.
  int mixed_source(const Slots& slots, int index) const;

 private:
  void add_reader(int node, const RecordSource& source, uint64_t key);
  void lead_with_mixture();
  uint64_t order_key(const Program& program, int node) const;
  Share::Step shared_step(const Cursor& begin) const;
  Slots next_shared(const Cursor& begin) const;
  const Sampler* leader() const { return mixed_ ? &*mixed_ : sampler(leader_node_); }
  Place place(const Slots& slots, int index) const;
  int64_t record_beside_stream(const Sampler& own, Place at) const;
  int64_t serial(const Slots& slots, int index) const;

  int batch_size_;
  std::optional<LastBatch> last_batch_;
  std::optional<Share> share_;
  std::map<int, Sampler> samplers_;  // By node.
  int leader_node_ = -1;
  std::optional<Buckets> buckets_;
  std::unique_ptr<Stream> stream_;
  std::optional<Mixture> mixture_;
  std::optional<Sampler> mixed_;  // Cuts the mix's turns into epochs and shards.
};

}  // namespace feedline
