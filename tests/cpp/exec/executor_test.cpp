#include <gtest/gtest.h>

#include <numeric>
#include <thread>

#include "exec/schedule.h"
#include "exec/toy_operators.h"

namespace feedline::toy {
namespace {

using Numbers = std::vector<int64_t>;

Numbers range(int64_t first, int count) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

Error error_of(Pipeline& pipeline) {
  try {
    pipeline.run();
  } catch (const Error& error) {
    return error;
  }
  return {ErrorKind::device, "no error"};
}

bool says(const Error& error, std::string_view part) {
  return std::string_view(error.what()).find(part) != std::string_view::npos;
}

Graph counting(std::map<std::string, Value> add_arguments, int64_t count = 1'000'000) {
  Graph graph;
  const ValueRef numbers = graph({"toy.count", {}, {{"count", count}}});
  graph.set_outputs({graph({"toy.add", {numbers}, std::move(add_arguments)}), numbers});
  return graph;
}

TEST(Executor, OverlappingIterationsFinishInOrder) {
  for (const int threads : {1, 2, 7}) {
    for (const int depth : {1, 5}) {
      Pipeline pipeline(counting({{"dawdle", true}, {"amount", 3}}),
                        {.batch_size = 9, .num_threads = threads, .prefetch_depth = depth});
      for (int i = 0; i < 30; ++i) {
        const Outputs outputs = pipeline.run();
        ASSERT_EQ(values(outputs.batches[0]), range(9 * i + 3, 9));
        ASSERT_TRUE(outputs.batches[1].is_contiguous());
      }
    }
  }
}

TEST(Executor, AnErrorBelongsToItsIterationAndNamesTheFirstSample) {
  Pipeline pipeline(counting({{"dawdle", true}, {"refuse", 5}}),
                    {.batch_size = 16, .num_threads = 4});
  for (int i = 0; i < 10; ++i) {
    const int first_bad = 16 * i + (4 - 16 * i % 5);
    const Error error = error_of(pipeline);
    EXPECT_EQ(error.what(), "[toy.add] refused " + std::to_string(first_bad) +
                                "\n  sample: record " + std::to_string(first_bad));
  }
}

TEST(Executor, SkippingCompactsEveryOutput) {
  Pipeline pipeline(counting({{"dawdle", true}, {"refuse", 3}}),
                    {.batch_size = 6, .num_threads = 4, .on_error = OnError::skip});
  for (int64_t first = 0; first < 120; first += 6) {
    const Outputs outputs = pipeline.run();
    for (const Batch& batch : outputs.batches) {
      ASSERT_EQ(values(batch), (Numbers{first, first + 1, first + 3, first + 4}));
      ASSERT_TRUE(batch.is_contiguous());
    }
    ASSERT_EQ(outputs.skipped.size(), 2U);
    EXPECT_EQ(outputs.skipped[1].source, "record " + std::to_string(first + 5));
  }
}

TEST(Executor, SeekingCancelsWhatIsInFlight) {
  Pipeline pipeline(counting({{"dawdle", true}}, 10),
                    {.batch_size = 4, .num_threads = 3, .prefetch_depth = 4});
  pipeline.use_epochs(LastBatch::partial);
  for (int epoch = 0; epoch < 40; epoch += 2) {
    pipeline.seek({epoch, 4});
    EXPECT_EQ(values(pipeline.run().batches[0]), range(4, 4));
    EXPECT_EQ(values(pipeline.run().batches[0]), range(8, 2));
    EXPECT_EQ(pipeline.cursor(), (Cursor{epoch + 1, 0}));
  }
  EXPECT_THROW(pipeline.seek({0, 10}), Error);
}

TEST(Executor, OutputsOutliveAPipelineDroppedInMidIteration) {
  for (int i = 0; i < 30; ++i) {
    const Outputs outputs = Pipeline(counting({{"dawdle", true}}),
                                     {.batch_size = 8, .num_threads = 3, .prefetch_depth = 4})
                                .run();
    EXPECT_EQ(values(outputs.batches[0]), range(0, 8));
  }
}

TEST(Executor, ThreadsFeedWhileItRuns) {
  constexpr int kBatches = 300;
  for (const bool dawdle : {false, true}) {
    Graph graph;
    const ValueRef a =
        graph({.op = "external_source", .arguments = {{"blocking", true}}, .name = "a"});
    const ValueRef b =
        graph({.op = "external_source", .arguments = {{"blocking", true}}, .name = "b"});
    graph.set_outputs({graph({"toy.add", {a}, {{"dawdle", dawdle}}, {{"amount", b}}})});
    Pipeline pipeline(graph, {.batch_size = 4, .num_threads = 3, .prefetch_depth = 3});
    const auto feeder = [&](const char* input, int factor) {
      for (int i = 0; i < kBatches; ++i) feed(pipeline, input, Numbers(1 + i % 4, i * factor));
    };
    const std::jthread first(feeder, "a", 1), second(feeder, "b", 1000);
    for (int i = 0; i < kBatches; ++i) {
      ASSERT_EQ(values(pipeline.run().batches[0]), Numbers(1 + i % 4, i * 1001));
    }
  }
}

TEST(Executor, AnyOperatorCanSetTheBatchSize) {
  Graph graph;
  graph.set_outputs({graph({"toy.count"}), graph({"toy.sizes", {}, {{"sizes", {3, 1, 9, 2}}}})});
  Pipeline pipeline(graph, {.batch_size = 4, .num_threads = 2, .prefetch_depth = 3});
  EXPECT_EQ(values(pipeline.run().batches[0]), range(0, 3));
  EXPECT_EQ(values(pipeline.run().batches[0]), range(3, 1));
  EXPECT_TRUE(says(error_of(pipeline), "at most 4 samples, the pipeline's batch_size, got 9"));
  EXPECT_EQ(values(pipeline.run().batches[0]), range(4, 2));
  EXPECT_EQ(error_of(pipeline).kind(), ErrorKind::nothing_fed);
}

TEST(Executor, CallbacksTakeTurnsEvenPastFailedIterations) {
  Graph graph = counting({{"dawdle", true}, {"refuse", 20}});
  graph.add({"toy.record", {graph.outputs()[0]}});
  Pipeline pipeline(graph, {.batch_size = 4, .num_threads = 6, .prefetch_depth = 8});
  int failures = 0;
  for (int i = 0; i < 100; ++i) failures += error_of(pipeline).kind() == ErrorKind::bad_data;
  EXPECT_EQ(failures, 20);
  EXPECT_GE(record_calls, 80);
  EXPECT_FALSE(record_saw_disorder);
}

TEST(Executor, CancellingLosesNothing) {
  Pipeline pipeline(counting({{"dawdle", true}}),
                    {.batch_size = 4, .num_threads = 3, .prefetch_depth = 4});
  for (int i = 0; i < 50; ++i) {
    EXPECT_EQ(values(pipeline.run().batches[0]), range(4 * i, 4));
    pipeline.cancel();
  }
}

TEST(Executor, BrokenPromisesAreInternalErrors) {
  for (const auto& [skip, message] : {std::pair{0, "to be contiguous"}, {1, "got none for 0"}}) {
    Graph graph;
    graph.set_outputs({graph({"toy.liar", {graph({"toy.count"})}, {{"skip", skip}}})});
    Pipeline pipeline(graph, {.batch_size = 3, .num_threads = 1, .on_error = OnError::skip});
    const Error error = error_of(pipeline);
    EXPECT_EQ(error.kind(), ErrorKind::internal);
    EXPECT_TRUE(says(error, message)) << error.what();
  }
}

TEST(Schedule, PlansFirstAndThenRunsAChainWithNoBarrier) {
  Graph graph;
  ValueRef value = graph({"toy.count"});
  for (int i = 0; i < 3; ++i) value = graph({"toy.add", {value}});
  graph.set_outputs({value});
  const Schedule schedule = make_schedule(compile(graph, 0, true));
  ASSERT_EQ(schedule.stages.size(), 3U);
  EXPECT_EQ(schedule.stages[0].steps.size(), 4U);  // The read, and three plans.
  EXPECT_EQ(schedule.stages[1].kind, Stage::allocate);
  ASSERT_EQ(schedule.stages[2].steps.size(), 3U);
  for (const Step& step : schedule.stages[2].steps) {
    EXPECT_EQ(step.action, Step::run);
    EXPECT_EQ(step.releases, (std::vector<ValueRef>{{step.node - 1, 0}}));
  }
}

}  // namespace
}  // namespace feedline::toy
