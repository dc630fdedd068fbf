#pragma once

#include "feedline/operator.h"
#include "feedline/source.h"

namespace feedline {

/// The base of readers: the arguments that choose and order records. A reader supplies
/// `record_count`, and a `run` that reads `sample.record()`.
class Reader : public Operator, public RecordSource {
 public:
  void configure(const NodeSetup& setup) override;
  Sampling sampling() const final;

  static Schema schema(std::string_view name, std::string_view doc) {
    return Schema(name, doc).cpu().inputs(0, 0).computed().random().reads_files();
  }

 private:
  Arg<bool> random_shuffle_{this, "random_shuffle", false,
                            "Whether to read each epoch in a new random order."};
  Arg<bool> shuffle_after_epoch_{
      this, "shuffle_after_epoch", false,
      "Whether to shuffle the whole data set for each epoch by `shuffle_seed` alone, so that "
      "pipelines agree whatever their seeds."};
  Arg<int64_t> shuffle_seed_{
      this, "shuffle_seed", 0,
      "Decides which shard a shuffled sample falls in. All shards must have the same value."};
  Arg<int> shard_id_{this, "shard_id", 0, "The shard that this pipeline reads first."};
  Arg<int> num_shards_{this, "num_shards", 1, "The number of parts that the data set is cut into."};
  Arg<bool> stick_to_shard_{this, "stick_to_shard", false,
                            "Whether to read the same samples in every epoch, instead of moving "
                            "on to another shard."};
  Arg<bool> pad_last_batch_{
      this, "pad_last_batch", false,
      "Whether `run()` repeats a shard's last sample, so that all shards end together with a "
      "full batch. `Loader` has `last_batch` for this."};
};

}  // namespace feedline
