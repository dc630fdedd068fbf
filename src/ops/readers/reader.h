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
  void check_draws() const;
  void check_buckets() const;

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
  Arg<std::vector<double>> weights_{
      this, "weights",
      "For each sample, how often it is drawn relative to the others. The draws are shuffled."};
  Arg<bool> class_balanced_{this, "class_balanced", false,
                            "Whether to draw each class equally often. The draws are shuffled."};
  Arg<int64_t> samples_per_epoch_{
      this, "samples_per_epoch",
      "The length of an epoch, in all shards together; by default, the data set's. With it, the "
      "shards of a stream each read only their own files."};
  Arg<int64_t> shuffle_window_{
      this, "shuffle_window", 1024,
      "For a stream: how many samples are held in memory and shuffled together."};
  Arg<std::vector<int64_t>> bucket_shapes_{
      this, "bucket_shapes",
      "A (height, width) for each bucket. A batch then holds only images that are nearest to one "
      "of them in aspect ratio, and `readers.bucket_size` tells which."};
  Arg<std::vector<int64_t>> bucket_lengths_{
      this, "bucket_lengths",
      "The longest sample of each bucket, ascending. A batch then holds samples of one bucket."};
  Arg<int64_t> batch_budget_{this, "batch_budget",
                             "The most that a batch's number of samples times its bucket's length, "
                             "or area, may be. Alone, it chooses buckets by length."};
  Arg<std::vector<int64_t>> sample_sizes_{this, "sample_sizes",
                                          "For buckets: each sample's (height, width) or length. "
                                          "By default the reader measures them as it opens."};
};

}  // namespace feedline
