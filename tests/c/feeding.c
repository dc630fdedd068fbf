// Feeding host memory, running, and reading the outputs.
#include <pthread.h>

#include "support.h"

static const int64_t kLengths[] = {2, 0, 3, 1};

static void queued_batches_keep_their_order_and_sizes(void) {
  feedline_pipeline* pipeline = echo(FEEDLINE_CPU);
  const int counts[] = {4, 1, 0, 3, 2};
  const size_t bytes[] = {6, 2, 0, 5, 2};
  for (int i = 0; i < 5; ++i) {
    char data[6];
    memcpy(data, &"abcdefghijk"[i], sizeof data);
    const feedline_feed feed = vectors(data, kLengths, counts[i]);
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    memset(data, 0, sizeof data);
  }
  OK(feedline_pipeline_prefetch(pipeline));
  feedline_outputs* held[5];
  for (int i = 0; i < 5; ++i) held[i] = run(pipeline);
  for (int i = 0; i < 5; ++i) {
    const feedline_batch_info info = batch_info(held[i], 0);
    CHECK(info.sample_count == counts[i] && info.ndim == 1 && info.is_uniform == (counts[i] < 2));
    CHECK(holds(held[i], 0, &"abcdefghijk"[i], bytes[i]));
    feedline_outputs_release(held[i]);
  }
  feedline_pipeline_destroy(pipeline);
}

static void separate_samples_go_in_and_come_out(void) {
  feedline_pipeline* pipeline = echo(FEEDLINE_CPU);
  feedline_feed feed = vectors(NULL, kLengths, 3);
  feed.samples = (const void*[]){"ab", NULL, "cde"};
  feed.sources = (const char*[]){"first", "empty", "last"};
  feed.layout = "t";
  OK(feedline_pipeline_feed(pipeline, "x", &feed));
  feedline_outputs* outputs = run(pipeline);
  const feedline_batch_info info = batch_info(outputs, 0);
  CHECK(strcmp(info.layout, "t") == 0 && info.bytes == 5 && memcmp(info.data, "abcde", 5) == 0);
  const feedline_sample_info last = sample_info(outputs, 0, 2);
  CHECK(last.shape[0] == 3 && last.bytes == 3 && last.data == (char*)info.data + 2);
  CHECK(strcmp(last.source, "last") == 0);

  char a[] = "....", c[] = "....";
  OK(feedline_outputs_copy_samples(outputs, 0, (void*[]){a, NULL, c}, (size_t[]){4, 0, 3}, 3,
                                   NULL));
  CHECK(strcmp(a, "ab..") == 0 && strcmp(c, "cde.") == 0);
  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
}

static void every_type_and_rank_passes(void) {
  const size_t sizes[] = {1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8, 1};
  const int64_t shape[] = {3, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  uint8_t data[48];
  for (size_t i = 0; i < sizeof data; ++i) data[i] = (uint8_t)(i % 3 == 0);
  for (feedline_dtype dtype = 0; dtype <= FEEDLINE_BOOL; ++dtype) {
    feedline_pipeline* pipeline = echo(FEEDLINE_CPU);
    feedline_feed feed = vectors(data, dtype == 0 ? NULL : shape, 2);
    feed.dtype = dtype;
    feed.ndim = dtype % 11;
    feed.layout = &"abcdefghij"[10 - feed.ndim];
    feed.flags = FEEDLINE_FEED_UNIFORM;
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    feedline_outputs* outputs = run(pipeline);
    const feedline_batch_info info = batch_info(outputs, 0);
    CHECK(info.dtype == dtype && info.ndim == feed.ndim && strcmp(info.layout, feed.layout) == 0);
    CHECK(holds(outputs, 0, data, sizes[dtype] * (feed.ndim == 0 ? 2 : 6)));
    feedline_outputs_release(outputs);
    feedline_pipeline_destroy(pipeline);
  }
}

static void memory_is_shared_or_copied_as_asked(void) {
  const uint64_t flags[] = {0, FEEDLINE_FEED_NO_COPY, FEEDLINE_FEED_COPY};
  for (int declared = 0; declared < 2; ++declared) {
    for (int i = 0; i < 3; ++i) {
      feedline_graph* graph = new_graph(4);
      feedline_node* input = new_input("x", FEEDLINE_CPU);
      OK(feedline_node_set_int(input, "no_copy", declared));
      const feedline_value x = add(graph, input);
      feedline_pipeline* pipeline = build(graph, &x, 1);
      int releases = 0;
      feedline_feed feed = vectors("abcdef", kLengths, 4);
      feed.flags = flags[i];
      feed.release = count_call;
      feed.release_context = &releases;
      OK(feedline_pipeline_feed(pipeline, "x", &feed));

      const int is_shared = flags[i] == 0 ? declared : flags[i] == FEEDLINE_FEED_NO_COPY;
      feedline_outputs* outputs = run(pipeline);
      CHECK((batch_info(outputs, 0).data == feed.data) == is_shared && releases == !is_shared);
      feedline_outputs_release(outputs);
      CHECK(releases == 1);
      REFUSED("\"y\"", feedline_pipeline_feed(pipeline, "y", &feed));
      CHECK(releases == 2);
      OK(feedline_pipeline_feed(pipeline, "x", &feed));
      feedline_pipeline_destroy(pipeline);
      CHECK(releases == 3);
    }
  }
}

static void a_run_with_nothing_fed_is_survived(void) {
  feedline_pipeline* pipeline = echo(FEEDLINE_CPU);
  const feedline_feed dropped = vectors("ab", kLengths, 1), kept = vectors("cd", kLengths, 1);
  feedline_outputs* outputs;
  OK(feedline_pipeline_feed(pipeline, "x", &dropped));
  OK(feedline_pipeline_prefetch(pipeline));
  OK(feedline_pipeline_clear_input(pipeline, "x"));
  FAILS(FEEDLINE_ERROR_NOTHING_FED, "\"x\"", feedline_pipeline_run(pipeline, &outputs));
  OK(feedline_pipeline_feed(pipeline, "x", &kept));
  CHECK(gives(pipeline, "cd", 2));
  feedline_pipeline_destroy(pipeline);
}

static void* feed_counting(void* pipeline) {
  CHECK(strcmp(feedline_last_error(), "") == 0);
  REFUSED("`feed`", feedline_pipeline_feed(pipeline, "x", NULL));
  for (uint8_t i = 0; i < 200; ++i) {
    const feedline_feed feed = vectors(&i, &kLengths[3], 1);
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
  }
  return NULL;
}

static void another_thread_feeds_and_has_its_own_error(void) {
  feedline_graph* graph = new_graph(1);
  feedline_node* input = new_input("x", FEEDLINE_CPU);
  OK(feedline_node_set_int(input, "blocking", 1));
  const feedline_value x = add(graph, input);
  feedline_pipeline* pipeline = build(graph, &x, 1);
  int32_t is_ready = 1;
  OK(feedline_pipeline_wait(pipeline, 1, &is_ready));
  CHECK(!is_ready);
  REFUSED("`timeout_ms`", feedline_pipeline_wait(pipeline, -1, &is_ready));

  pthread_t feeder;
  CHECK(pthread_create(&feeder, NULL, feed_counting, pipeline) == 0);
  OK(feedline_pipeline_wait(pipeline, 60000, &is_ready));
  CHECK(is_ready);
  for (uint8_t i = 0; i < 200; ++i) CHECK(gives(pipeline, &i, 1));
  CHECK(pthread_join(feeder, NULL) == 0);
  CHECK(strstr(feedline_last_error(), "`timeout_ms`") != NULL);
  feedline_pipeline_destroy(pipeline);
}

int main(void) {
  RUN(queued_batches_keep_their_order_and_sizes);
  RUN(separate_samples_go_in_and_come_out);
  RUN(every_type_and_rank_passes);
  RUN(memory_is_shared_or_copied_as_asked);
  RUN(a_run_with_nothing_fed_is_survived);
  RUN(another_thread_feeds_and_has_its_own_error);
  return 0;
}
