// Epochs whose batches each come from one bucket. The buckets are cut into batches, and all shards
// deal from one shuffled list of those.
#pragma once

#include <array>

#include "exec/order/bucket_members.h"
#include "exec/order/epoch.h"

namespace feedline {

class Buckets {
 public:
  Buckets(const RecordSource& source, uint64_t key, int batch_size);

  struct Drawn {
    Shape size;
    std::vector<int64_t> records;
  };

  void set_key(uint64_t key) { key_ = key; }
  int64_t steps(LastBatch last_batch) const { return cut(last_batch).steps; }
  Drawn batch(int64_t epoch, int64_t step, LastBatch last_batch) const;

 private:
  struct Cut {
    std::vector<int64_t> ends;  // In the list of all batches, for each bucket.
    int64_t steps = 0;
  };

  Cut make_cut(LastBatch last_batch) const;
  const Cut& cut(LastBatch last_batch) const { return cuts_[static_cast<size_t>(last_batch)]; }

  Sampling sampling_;
  uint64_t key_;
  std::vector<Bucket> buckets_;
  std::array<Cut, 3> cuts_;
};

}  // namespace feedline
