#include <gtest/gtest.h>

#include <set>

#include "exec/toy_operators.h"
#include "feedline/operator.h"

namespace feedline::toy {
namespace {

using Numbers = std::vector<int64_t>;
using Batches = std::vector<Numbers>;

std::atomic<int64_t> records_read = 0;

// Record `i` of part `p` is 1000 p + i. A negative size is a part that breaks after so many.
class Parts final : public Operator, public RecordSource {
  struct Part final : PartReader {
    Part(int64_t next, int64_t end, bool breaks) : next_(next), end_(end), breaks_(breaks) {}
    std::shared_ptr<const void> next() override {
      if (next_ == end_ && breaks_) throw Error(ErrorKind::bad_data, "broken");
      ++records_read;
      return next_ < end_ ? std::make_shared<int64_t>(next_++) : nullptr;
    }
    std::string bookmark() const override { return std::to_string(next_); }

    int64_t next_, end_;
    bool breaks_;
  };

  int64_t record_count() const override { return 0; }
  int64_t part_count() const override { return std::ssize(*sizes_); }
  Sampling sampling() const override {
    return {.shard_id = *shard_id_,
            .num_shards = *num_shards_,
            .random_shuffle = *window_ > 0,
            .samples_per_epoch = *length_,
            .shuffle_window = *window_};
  }
  std::unique_ptr<PartReader> open_part(int64_t part, std::string_view bookmark) const override {
    const int64_t size = (*sizes_)[part];
    return std::make_unique<Part>(
        bookmark.empty() ? 1000 * part : std::stoll(std::string(bookmark)),
        1000 * part + std::abs(size), size < 0);
  }
  void run(const SampleContext& sample) const override {
    *sample.allocate_output({DType::int64}).as<int64_t>() = sample.streamed<int64_t>();
  }

  Arg<Numbers> sizes_{this, "sizes", required, "The records in each part."};
  Arg<int> shard_id_{this, "shard_id", 0, "The shard."};
  Arg<int> num_shards_{this, "num_shards", 1, "The shards."};
  Arg<int64_t> window_{this, "window", 0, "The shuffled window, or 0 for none."};
  Arg<int64_t> length_{this, "length", 0, "The samples in an epoch."};
};
FEEDLINE_OPERATOR(Parts, Schema("toy.parts", "A stream.").cpu().inputs(0, 0).computed().random());

Pipeline streaming(std::map<std::string, Value> arguments, int batch_size, uint64_t seed = 1) {
  Graph graph;
  graph.set_outputs({graph({"toy.parts", {}, std::move(arguments)})});
  return {graph,
          {.batch_size = batch_size, .num_threads = 2, .seed = seed, .on_error = OnError::skip}};
}

Batches rest_of_epoch(Pipeline& pipeline) {
  Batches batches;
  for (const int64_t epoch = pipeline.cursor().epoch; pipeline.cursor().epoch == epoch;) {
    batches.push_back(values(pipeline.run().batches[0]));
  }
  return batches;
}

std::multiset<int64_t> all_records(const Numbers& sizes) {
  std::multiset<int64_t> all;
  for (int64_t part = 0; part < std::ssize(sizes); ++part) {
    for (int64_t i = 0; i < std::abs(sizes[part]); ++i) all.insert(1000 * part + i);
  }
  return all;
}

TEST(Stream, ShardsOfUnevenPartsSeeEachSampleOnceInEqualSteps) {
  RandomStream random(3, 0);
  for (int trial = 0; trial < 60; ++trial) {
    Numbers sizes(1 + random.next_below(12));
    for (int64_t& size : sizes) size = static_cast<int64_t>(random.next_below(30));
    const auto shards = static_cast<int>(1 + random.next_below(4));
    const auto batch_size = static_cast<int>(2 + random.next_below(6));
    const auto window = random.next_below(3) * 7;
    sizes[0] += shards;
    std::multiset<int64_t> seen[2];
    std::set<size_t> steps;
    for (int shard = 0; shard < shards; ++shard) {
      Pipeline pipeline = streaming(
          {{"sizes", sizes}, {"shard_id", shard}, {"num_shards", shards}, {"window", window}},
          batch_size, shard);
      pipeline.use_epochs(LastBatch::partial);
      for (auto& in_epoch : seen) {
        const Batches batches = rest_of_epoch(pipeline);
        steps.insert(batches.size());
        for (const Numbers& batch : batches) {
          EXPECT_FALSE(batch.empty());
          in_epoch.insert(batch.begin(), batch.end());
        }
      }
    }
    ASSERT_EQ(steps.size(), 1U) << trial;
    for (const auto& in_epoch : seen) ASSERT_EQ(in_epoch, all_records(sizes)) << trial;
  }
}

TEST(Stream, WithALengthShardsReadOnlyTheirOwnParts) {
  std::set<int64_t> parts[2];
  for (int shard = 0; shard < 2; ++shard) {
    Pipeline pipeline = streaming(
        {{"sizes", {3, 40, 9}}, {"shard_id", shard}, {"num_shards", 2}, {"length", 61}}, 5);
    pipeline.use_epochs(LastBatch::partial);
    EXPECT_EQ(pipeline.epoch_steps(LastBatch::partial), 7);
    const Batches batches = rest_of_epoch(pipeline);
    EXPECT_EQ(batches.size(), 7U);
    for (const Numbers& batch : batches) {
      for (const int64_t record : batch) parts[shard].insert(record / 1000);
    }
  }
  EXPECT_EQ(parts[0], (std::set<int64_t>{0, 2}));
  EXPECT_EQ(parts[1], (std::set<int64_t>{1}));
}

TEST(Stream, EndsEpochsAsAsked) {
  Pipeline pipeline = streaming({{"sizes", {2, 3}}}, 3);
  EXPECT_EQ(values(pipeline.run().batches[0]), (Numbers{0, 1, 1000}));
  EXPECT_EQ(values(pipeline.run().batches[0]), (Numbers{1001, 1002, 0}));
  pipeline.use_epochs(LastBatch::drop);
  EXPECT_EQ(rest_of_epoch(pipeline), (Batches{{0, 1, 1000}}));
  pipeline.use_epochs(LastBatch::pad);
  EXPECT_EQ(rest_of_epoch(pipeline), (Batches{{0, 1, 1000}, {1001, 1002, 1002}}));
}

TEST(Stream, ABrokenPartIsOneFailedSample) {
  Pipeline pipeline = streaming({{"sizes", {-2, 2}}}, 5);
  const Outputs outputs = pipeline.run();
  EXPECT_EQ(values(outputs.batches[0]), (Numbers{0, 1, 1000, 1001}));
  EXPECT_EQ(outputs.skipped.size(), 1U);
  EXPECT_THROW(streaming({{"sizes", {0, 0}}}, 5).run(), Error);
}

TEST(Stream, ResumesAnywhere) {
  for (const LastBatch last_batch : {LastBatch::partial, LastBatch::drop, LastBatch::pad}) {
    for (const auto& [batch_size, length] : {std::pair(1, 0), {4, 0}, {4, 70}}) {
      const std::map<std::string, Value> arguments{{"sizes", {9, -4, 0, 17}},
                                                   {"shard_id", 1},
                                                   {"num_shards", 2},
                                                   {"window", 5},
                                                   {"length", length}};
      Pipeline unbroken = streaming(arguments, batch_size);
      unbroken.use_epochs(last_batch);
      std::vector<std::string> checkpoints;
      Batches batches;
      for (int step = 0; step < 24; ++step) {
        checkpoints.push_back(unbroken.checkpoint());
        batches.push_back(values(unbroken.run().batches[0]));
      }
      for (int step = 0; step < 20; ++step) {
        Pipeline resumed = streaming(arguments, batch_size, 77);
        resumed.restore(checkpoints[step]);
        for (int i = step; i < step + 4; ++i)
          ASSERT_EQ(values(resumed.run().batches[0]), batches[i]);
      }
    }
  }
}

TEST(Stream, ResumingReadsOnlyFromItsWindow) {
  const std::map<std::string, Value> arguments{{"sizes", {900, 900}}, {"window", 20}};
  std::string checkpoint;
  {
    Pipeline first = streaming(arguments, 10);
    for (int step = 0; step < 151; ++step) first.run();
    checkpoint = first.checkpoint();
  }
  records_read = 0;
  Pipeline resumed = streaming(arguments, 10);
  resumed.restore(checkpoint);
  resumed.run();
  EXPECT_LT(records_read, 200);  // The window, and what is read ahead.
}

}  // namespace
}  // namespace feedline::toy
