#include <gtest/gtest.h>

#include <thread>

#include "exec/toy_operators.h"
#include "feedline/limits.h"
#include "feedline/operator.h"

namespace feedline::toy {
namespace {

std::atomic<int> reads_in_flight = 0, most_reads_in_flight = 0;

class Slow final : public Operator, public RecordSource {
  int64_t record_count() const override { return 1'000'000; }
  Sampling sampling() const override { return {}; }
  void run(const SampleContext& sample) const override {
    const int in_flight = ++reads_in_flight;
    if (in_flight > most_reads_in_flight) most_reads_in_flight = in_flight;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    --reads_in_flight;
    *sample.allocate_output({DType::int64}).as<int64_t>() = sample.record();
  }
};
FEEDLINE_OPERATOR(
    Slow, Schema("toy.slow", "Waits for each record.").cpu().inputs(0, 0).computed().reads_files());

TEST(ReadAhead, ManyReadsWaitAtOnceWhateverTheThreadsAndBatchSize) {
  for (const int batch_size : {1, 3, 100}) {
    Graph graph;
    const ValueRef read = graph({"toy.slow"});
    graph.set_outputs({graph({"toy.add", {read}, {{"amount", 1}, {"refuse", 7}}})});
    Pipeline pipeline(graph,
                      {.batch_size = batch_size, .num_threads = 1, .on_error = OnError::skip});
    most_reads_in_flight = 0;
    int64_t expected = 0;
    while (expected < 400) {
      for (const int64_t value : values(pipeline.run().batches[0])) {
        expected += expected % 7 == 6 ? 2 : 1;
        ASSERT_EQ(value, expected);
      }
    }
    EXPECT_GT(most_reads_in_flight, 4) << batch_size;
  }
}

TEST(ReadAhead, StaysWithinItsMemory) {
  const int64_t usual = get_limit("max_read_ahead_bytes");
  set_limit("max_read_ahead_bytes", 4 * sizeof(int64_t));
  Graph graph;
  graph.set_outputs({graph({"toy.slow"})});
  Pipeline pipeline(graph, {.num_threads = 1});
  most_reads_in_flight = 0;
  for (int i = 0; i < 150; ++i) pipeline.run();
  EXPECT_LE(most_reads_in_flight, 4);
  set_limit("max_read_ahead_bytes", usual);
}

}  // namespace
}  // namespace feedline::toy
