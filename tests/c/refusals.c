// Wrong calls get a status and a message, and change nothing.
#include "support.h"

#define NULL_REFUSED(name, ...) REFUSED("`" name "`, got a null pointer", __VA_ARGS__)

static const int64_t kLengths[] = {2, 3, 1, 1, 1};
static feedline_graph* graph;
static feedline_node* node;
static feedline_pipeline* pipeline;
static feedline_outputs* outputs;  // "ab" and "cde".
static feedline_value value;
static int32_t count;
static int64_t number;
static char room[8];

static void null_handles(void) {
  NULL_REFUSED("node", feedline_node_add_input(NULL, value));
  NULL_REFUSED("node", feedline_node_set_device(NULL, FEEDLINE_CPU));
  NULL_REFUSED("node", feedline_node_set_name(NULL, "a"));
  NULL_REFUSED("node", feedline_node_set_seed(NULL, 1));
  NULL_REFUSED("node", feedline_node_set_preserve(NULL, 1));
  NULL_REFUSED("node", feedline_node_set_int(NULL, "a", 1));
  NULL_REFUSED("node", feedline_node_set_per_sample(NULL, "a", value));
  NULL_REFUSED("node", feedline_graph_add(graph, NULL, NULL, NULL));
  NULL_REFUSED("graph", feedline_graph_add(NULL, node, NULL, NULL));
  NULL_REFUSED("graph", feedline_graph_to_device(NULL, value, FEEDLINE_CPU, &value));
  NULL_REFUSED("graph", feedline_graph_set_outputs(NULL, &value, 1));
  NULL_REFUSED("graph", feedline_graph_set_option(NULL, 0, 1));
  NULL_REFUSED("graph", feedline_graph_get_option(NULL, 0, &number));
  NULL_REFUSED("graph", feedline_graph_serialize(NULL, &(void*){0}, &(size_t){0}));
  NULL_REFUSED("graph", feedline_pipeline_create(NULL, &(feedline_pipeline*){0}));

  const feedline_feed feed = vectors("ab", kLengths, 1);
  NULL_REFUSED("pipeline", feedline_pipeline_get_option(NULL, 0, &number));
  NULL_REFUSED("pipeline", feedline_pipeline_explain(NULL, &(char*){0}));
  NULL_REFUSED("pipeline", feedline_pipeline_input_count(NULL, &count));
  NULL_REFUSED("pipeline", feedline_pipeline_input_info(NULL, 0, NULL));
  NULL_REFUSED("pipeline", feedline_pipeline_output_count(NULL, &count));
  NULL_REFUSED("pipeline", feedline_pipeline_output_device(NULL, 0, &count));
  NULL_REFUSED("pipeline", feedline_pipeline_record_count(NULL, "a", &number));
  NULL_REFUSED("pipeline", feedline_pipeline_feed(NULL, "x", &feed));
  NULL_REFUSED("pipeline", feedline_pipeline_clear_input(NULL, "x"));
  NULL_REFUSED("pipeline", feedline_pipeline_prefetch(NULL));
  NULL_REFUSED("pipeline", feedline_pipeline_wait(NULL, 0, &count));
  NULL_REFUSED("pipeline", feedline_pipeline_run(NULL, &(feedline_outputs*){0}));

  NULL_REFUSED("outputs", feedline_outputs_count(NULL, &count));
  NULL_REFUSED("outputs", feedline_outputs_batch_info(NULL, 0, NULL));
  NULL_REFUSED("outputs", feedline_outputs_sample_info(NULL, 0, 0, NULL));
  NULL_REFUSED("outputs", feedline_outputs_skipped_count(NULL, &count));
  NULL_REFUSED("outputs", feedline_outputs_skipped_info(NULL, 0, NULL));
  NULL_REFUSED("outputs", feedline_outputs_use_on_stream(NULL, NULL));
  NULL_REFUSED("outputs", feedline_outputs_copy(NULL, 0, room, 8, NULL));
  NULL_REFUSED("outputs", feedline_outputs_copy_samples(NULL, 0, NULL, NULL, 0, NULL));
  feedline_node_destroy(NULL);
  feedline_graph_destroy(NULL);
  feedline_pipeline_destroy(NULL);
  feedline_outputs_release(NULL);
  feedline_free(NULL);
}

static void limits(void) {
  int64_t before = 0, after = 0;
  OK(feedline_get_limit("max_pixels", &before));
  OK(feedline_set_limit("max_pixels", before + 1));
  REFUSED("from 1", feedline_set_limit("max_pixels", 0));
  REFUSED("max_record_bytes", feedline_set_limit("max_bytes", 1));
  NULL_REFUSED("value", feedline_get_limit("max_pixels", NULL));
  OK(feedline_get_limit("max_pixels", &after));
  CHECK(before == 178956970 && after == before + 1);
}

static void null_arguments(void) {
  NULL_REFUSED("path", feedline_load_plugin(NULL));
  NULL_REFUSED("op", feedline_node_create(NULL, &(feedline_node*){0}));
  NULL_REFUSED("node", feedline_node_create("flip", NULL));
  NULL_REFUSED("name", feedline_node_set_name(node, NULL));
  NULL_REFUSED("name", feedline_node_set_float(node, NULL, 1));
  NULL_REFUSED("name", feedline_node_set_per_sample(node, NULL, value));
  NULL_REFUSED("value", feedline_node_set_string(node, "a", NULL));
  NULL_REFUSED("bytes", feedline_node_set_bytes(node, "a", NULL, 1));
  NULL_REFUSED("values", feedline_node_set_ints(node, "a", NULL, 1));
  NULL_REFUSED("values", feedline_node_set_floats(node, "a", NULL, 1));
  NULL_REFUSED("values[i]", feedline_node_set_strings(node, "a", (const char*[]){"b", NULL}, 2));
  NULL_REFUSED("graph", feedline_graph_create(NULL));
  NULL_REFUSED("result", feedline_graph_to_device(graph, value, FEEDLINE_CPU, NULL));
  NULL_REFUSED("outputs", feedline_graph_set_outputs(graph, NULL, 1));
  NULL_REFUSED("value", feedline_graph_get_option(graph, 0, NULL));
  NULL_REFUSED("bytes", feedline_graph_serialize(graph, NULL, &(size_t){0}));
  NULL_REFUSED("size", feedline_graph_serialize(graph, &(void*){0}, NULL));
  NULL_REFUSED("bytes", feedline_graph_deserialize(NULL, 9, &(feedline_graph*){0}));
  NULL_REFUSED("pipeline", feedline_pipeline_create(graph, NULL));
  NULL_REFUSED("text", feedline_pipeline_explain(pipeline, NULL));
  NULL_REFUSED("count", feedline_pipeline_input_count(pipeline, NULL));
  NULL_REFUSED("info", feedline_pipeline_input_info(pipeline, 0, NULL));
  NULL_REFUSED("reader", feedline_pipeline_record_count(pipeline, NULL, &number));
  NULL_REFUSED("input", feedline_pipeline_clear_input(pipeline, NULL));
  NULL_REFUSED("is_ready", feedline_pipeline_wait(pipeline, 0, NULL));
  NULL_REFUSED("outputs", feedline_pipeline_run(pipeline, NULL));
  NULL_REFUSED("info", feedline_outputs_batch_info(outputs, 0, NULL));
  NULL_REFUSED("capacities", feedline_outputs_copy_samples(outputs, 0, NULL, NULL, 2, NULL));
}

static void numbers_out_of_range(void) {
  REFUSED("got 2", feedline_node_set_device(node, 2));
  REFUSED("got -1", feedline_node_set_ints(node, "a", kLengths, -1));
  REFUSED("node 5", feedline_graph_set_outputs(graph, &(feedline_value){5, 0}, 1));
  REFUSED("output 1", feedline_graph_to_device(graph, (feedline_value){0, 1}, 1, &value));
  REFUSED("got 99", feedline_graph_set_option(graph, 99, 1));
  REFUSED("got -1", feedline_graph_get_option(graph, -1, &number));
  REFUSED("got 0", feedline_graph_set_option(graph, FEEDLINE_OPTION_BATCH_SIZE, 0));
  REFUSED("4294967297", feedline_graph_set_option(graph, FEEDLINE_OPTION_BATCH_SIZE, 4294967297));
  REFUSED("got -3", feedline_graph_set_option(graph, FEEDLINE_OPTION_DEVICE_ID, -3));
  REFUSED("got 3", feedline_graph_set_option(graph, FEEDLINE_OPTION_SKIP_ERRORS, 3));
  REFUSED("less than 1, got 1", feedline_pipeline_input_info(pipeline, 1, NULL));
  REFUSED("less than 1, got -1", feedline_pipeline_output_device(pipeline, -1, &count));
  REFUSED("less than 1, got 1", feedline_outputs_batch_info(outputs, 1, NULL));
  REFUSED("less than 2, got 2", feedline_outputs_sample_info(outputs, 0, 2, NULL));
  REFUSED("less than 0, got 0", feedline_outputs_skipped_info(outputs, 0, NULL));
}

static void wrong_names(void) {
  feedline_node* misspelled = applied("flpi", value);
  REFUSED("flpi", feedline_graph_add(graph, misspelled, NULL, NULL));
  feedline_node_destroy(misspelled);
  misspelled = applied("flip", value);
  OK(feedline_node_set_int(misspelled, "verticle", 1));
  REFUSED("vertical", feedline_graph_add(graph, misspelled, NULL, NULL));
  feedline_node_destroy(misspelled);
  CHECK(add(graph, applied("flip", value)).node == 1);
  REFUSED("\"x\"", feedline_pipeline_record_count(pipeline, "x", &number));
  REFUSED("no_such_plugin.so", feedline_load_plugin("./no_such_plugin.so"));
}

static void a_forbidden_gpu(void) {
  feedline_value on_gpu;
  OK(feedline_graph_to_device(graph, value, FEEDLINE_GPU, &on_gpu));
  OK(feedline_graph_set_outputs(graph, &on_gpu, 1));
  OK(feedline_graph_set_option(graph, FEEDLINE_OPTION_DEVICE_ID, FEEDLINE_NO_GPU));
  feedline_pipeline* refused = pipeline;
  FAILS(FEEDLINE_ERROR_DEVICE, "GPU", feedline_pipeline_create(graph, &refused));
  CHECK(refused == NULL);
}

#define FEED_REFUSED(words, field, ...)                           \
  do {                                                            \
    feedline_feed feed = vectors("abcdefgh", kLengths, 2);        \
    feed.field = (__VA_ARGS__);                                   \
    REFUSED(words, feedline_pipeline_feed(pipeline, "x", &feed)); \
  } while (0)

static void wrong_feeds(void) {
  FEED_REFUSED("struct_size", struct_size, 0);
  FEED_REFUSED("struct_size", struct_size, SIZE_MAX);
  FEED_REFUSED("got -1", sample_count, -1);
  FEED_REFUSED("0 to 4, the pipeline's batch size, got 5", sample_count, 5);
  FEED_REFUSED("got 12", dtype, 12);
  FEED_REFUSED("got 11", ndim, 11);
  FEED_REFUSED("got -1", device, -1);
  FEED_REFUSED("`shapes`", shapes, NULL);
  FEED_REFUSED("negative", shapes, (const int64_t[]){1, -1});
  FEED_REFUSED("2^40", shapes, (const int64_t[]){INT64_MAX, 1});
  FEED_REFUSED("null pointer", data, NULL);
  FEED_REFUSED("got both", samples, (const void*[]){"ab", "cde"});
  FEED_REFUSED("HWC", layout, "HWC");
  FEED_REFUSED("sources[i]", sources, (const char*[]){"a", NULL});
  FEED_REFUSED("got 0x100", flags, 256);
  FEED_REFUSED("got both", flags, FEEDLINE_FEED_COPY | FEEDLINE_FEED_NO_COPY);
  FAILS(FEEDLINE_ERROR_NOTHING_FED, "x", feedline_pipeline_run(pipeline, &(feedline_outputs*){0}));
}

static void wrong_copies(void) {
  void* to[] = {room, room + 4};
  const size_t capacities[] = {4, 4};
  REFUSED("5 bytes", feedline_outputs_copy(outputs, 0, room, 4, NULL));
  REFUSED("null pointer", feedline_outputs_copy(outputs, 0, NULL, 5, NULL));
  REFUSED("sample 1", feedline_outputs_copy_samples(outputs, 0, to, (size_t[]){2, 2}, 2, NULL));
  REFUSED("2 samples, got 1", feedline_outputs_copy_samples(outputs, 0, to, capacities, 1, NULL));
  to[1] = NULL;
  REFUSED("sample 1", feedline_outputs_copy_samples(outputs, 0, to, capacities, 2, NULL));
  feedline_copy_options options = {.struct_size = sizeof options, .flags = 2};
  REFUSED("`flags`", feedline_outputs_copy(outputs, 0, room, 8, &options));
  options = (feedline_copy_options){.struct_size = sizeof options, .device = FEEDLINE_GPU};
  FAILS(feedline_gpu_count() > 0 ? FEEDLINE_ERROR_INVALID_ARGUMENT : FEEDLINE_ERROR_DEVICE, "GPU",
        feedline_outputs_copy(outputs, 0, room, 8, &options));
  CHECK(memcmp(room, (char[8]){0}, 8) == 0);
}

static void structs_of_a_later_version(void) {
  struct {
    feedline_feed feed;
    uint64_t added;
  } in = {vectors("ab", kLengths, 1), 1};
  in.feed.struct_size = sizeof in;
  REFUSED("later ones", feedline_pipeline_feed(pipeline, "x", &in.feed));
  in.added = 0;
  OK(feedline_pipeline_feed(pipeline, "x", &in.feed));
  CHECK(gives(pipeline, "ab", 2));

  struct {
    feedline_batch_info info;
    uint64_t added, beyond;
  } out = {{.struct_size = sizeof out.info + 8}, 1, 1};
  OK(feedline_outputs_batch_info(outputs, 0, &out.info));
  CHECK(out.info.struct_size == sizeof out.info + 8 && out.info.bytes == 5);
  CHECK(out.added == 0 && out.beyond == 1);
  out.info.struct_size = sizeof out.info - 1;
  REFUSED("struct_size", feedline_outputs_batch_info(outputs, 0, &out.info));
}

// Programs built against the first release pass these sizes for ever.
static void structs_of_the_first_version(void) {
  feedline_feed feed = vectors("ab", kLengths, 1);
  feed.struct_size = 96;
  OK(feedline_pipeline_feed(pipeline, "x", &feed));
  CHECK(gives(pipeline, "ab", 2));
  OK(feedline_pipeline_input_info(pipeline, 0, &(feedline_input_info){.struct_size = 40}));
  OK(feedline_outputs_batch_info(outputs, 0, &(feedline_batch_info){.struct_size = 56}));
  OK(feedline_outputs_sample_info(outputs, 0, 0, &(feedline_sample_info){.struct_size = 40}));
  OK(feedline_outputs_copy(outputs, 0, room, 8, &(feedline_copy_options){.struct_size = 24}));
}

int main(void) {
  graph = new_graph(4);
  value = add(graph, new_input("x", FEEDLINE_CPU));
  node = new_node("flip");
  pipeline = echo(FEEDLINE_CPU);
  const feedline_feed feed = vectors("abcde", kLengths, 2);
  OK(feedline_pipeline_feed(pipeline, "x", &feed));
  outputs = run(pipeline);

  RUN(null_handles);
  RUN(null_arguments);
  RUN(numbers_out_of_range);
  RUN(wrong_names);
  RUN(limits);
  RUN(a_forbidden_gpu);
  RUN(wrong_feeds);
  RUN(wrong_copies);
  RUN(structs_of_a_later_version);
  RUN(structs_of_the_first_version);

  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
  feedline_node_destroy(node);
  feedline_graph_destroy(graph);
  return 0;
}
