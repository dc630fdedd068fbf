// Building, describing and serializing graphs.
#include "support.h"

// Two RGB pixels: (10, 20, 30) and (40, 50, 60).
static const uint8_t kPng[] = {
    137, 80,  78,  71,  13,  10,  26,  10, 0,   0,  0,   13,  73,  72,  68,  82, 0,  0,
    0,   2,   0,   0,   0,   1,   8,   2,  0,   0,  0,   123, 64,  232, 221, 0,  0,  0,
    15,  73,  68,  65,  84,  120, 156, 99, 228, 18, 145, 147, 147, 147, 3,   0,  1,  218,
    0,   152, 212, 131, 110, 233, 0,   0,  0,   0,  73,  69,  78,  68,  174, 66, 96, 130};
static const uint8_t kPixels[] = {10, 20, 30, 40, 50, 60};

static void arguments_of_every_kind_arrive(void) {
  feedline_graph* graph = new_graph(2);
  const feedline_value mirror = add(graph, new_input("mirror", FEEDLINE_CPU));
  feedline_node* node = new_node("_constant");
  OK(feedline_node_set_bytes(node, "data", "\0\2\4\6", 4));
  OK(feedline_node_set_int(node, "dtype", FEEDLINE_UINT8));
  OK(feedline_node_set_ints(node, "shape", (int64_t[]){1, 2, 2}, 3));
  OK(feedline_node_set_string(node, "layout", "HWC"));
  node = applied("crop_mirror_normalize", add(graph, node));
  OK(feedline_node_set_floats(node, "mean", (double[]){1, 2}, 2));
  OK(feedline_node_set_per_sample(node, "std", mirror));
  OK(feedline_node_set_float(node, "std", 0.5));  // The last value counts, whatever its kind.
  OK(feedline_node_set_int(node, "mirror", 0));
  OK(feedline_node_set_per_sample(node, "mirror", mirror));
  const feedline_value image = add(graph, node);
  feedline_pipeline* pipeline = build(graph, &image, 1);

  const feedline_feed flags = vectors("\0\1", (const int64_t[]){1, 1}, 2);
  OK(feedline_pipeline_feed(pipeline, "mirror", &flags));
  feedline_outputs* outputs = run(pipeline);
  feedline_pipeline_destroy(pipeline);
  const feedline_batch_info info = batch_info(outputs, 0);
  CHECK(info.sample_count == 2 && info.dtype == FEEDLINE_FLOAT32 && info.ndim == 3);
  CHECK(info.device == FEEDLINE_CPU && info.device_id == FEEDLINE_NO_GPU && info.is_uniform);
  CHECK(strcmp(info.layout, "CHW") == 0);
  CHECK(memcmp(sample_info(outputs, 0, 1).shape, (int64_t[]){2, 1, 2}, 24) == 0);
  CHECK(holds(outputs, 0, (float[]){-2, 6, 0, 8, 6, -2, 8, 0}, 32));
  feedline_outputs_release(outputs);
}

static void inputs_and_outputs_are_described(void) {
  feedline_graph* graph = new_graph(2);
  feedline_node* declared = new_input("images", FEEDLINE_CPU);
  OK(feedline_node_set_int(declared, "dtype", FEEDLINE_INT16));
  OK(feedline_node_set_string(declared, "layout", "HWC"));
  const feedline_value images = add(graph, declared);
  add(graph, new_input("unused", FEEDLINE_CPU));
  feedline_node* kept = new_input("kept", FEEDLINE_CPU);
  OK(feedline_node_set_preserve(kept, 1));
  add(graph, kept);
  const feedline_value flipped = add(graph, applied("flip", images));
  feedline_pipeline* pipeline = build(graph, (feedline_value[]){images, flipped}, 2);

  int32_t count;
  OK(feedline_pipeline_input_count(pipeline, &count));
  CHECK(count == 2);
  feedline_input_info info = {.struct_size = sizeof info};
  OK(feedline_pipeline_input_info(pipeline, 0, &info));
  CHECK(strcmp(info.name, "images") == 0 && strcmp(info.layout, "HWC") == 0);
  CHECK(info.dtype == FEEDLINE_INT16 && info.ndim == 3 && info.device == FEEDLINE_CPU);
  OK(feedline_pipeline_input_info(pipeline, 1, &info));
  CHECK(strcmp(info.name, "kept") == 0 && strcmp(info.layout, "") == 0);
  CHECK(info.dtype == FEEDLINE_ANY_TYPE && info.ndim == -1);

  feedline_device device = -1;
  OK(feedline_pipeline_output_count(pipeline, &count));
  OK(feedline_pipeline_output_device(pipeline, 1, &device));
  CHECK(count == 2 && device == FEEDLINE_CPU);
  char* text;
  OK(feedline_pipeline_explain(pipeline, &text));
  CHECK(strstr(text, "flip") != NULL);
  feedline_free(text);
  feedline_pipeline_destroy(pipeline);
}

// The draws of a node with a seed of its own, or with none if `node_seed` is 0.
static void draw(int64_t pipeline_seed, uint64_t node_seed, float draws[4]) {
  feedline_graph* graph = new_graph(4);
  OK(feedline_graph_set_option(graph, FEEDLINE_OPTION_SEED, pipeline_seed));
  feedline_node* node = new_node("random.uniform");
  if (node_seed != 0) OK(feedline_node_set_seed(node, node_seed));
  const feedline_value value = add(graph, node);
  feedline_pipeline* pipeline = build(graph, &value, 1);
  feedline_outputs* outputs = run(pipeline);
  OK(feedline_outputs_copy(outputs, 0, draws, 4 * sizeof *draws, NULL));
  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
}

static int draw_alike(int64_t seed_a, uint64_t node_a, int64_t seed_b, uint64_t node_b) {
  float a[4], b[4];
  draw(seed_a, node_a, a);
  draw(seed_b, node_b, b);
  return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

static void seeds_decide_the_draws(void) {
  CHECK(draw_alike(1, 0, 1, 0));
  CHECK(!draw_alike(1, 0, 2, 0));
  CHECK(!draw_alike(-1, 0, -1, 0));
  CHECK(draw_alike(1, 9, 2, 9));
  CHECK(!draw_alike(1, 9, 1, 8));
}

static feedline_pipeline* drawing(void) {
  feedline_graph* graph = new_graph(4);
  const feedline_value draws = add(graph, new_node("random.uniform"));
  return build(graph, &draws, 1);
}

static void a_checkpoint_resumes_the_draws(void) {
  feedline_pipeline *first = drawing(), *second = drawing();
  void* checkpoint = NULL;
  size_t size = 0;
  feedline_outputs_release(run(first));
  OK(feedline_pipeline_checkpoint(first, &checkpoint, &size));
  FAILS(FEEDLINE_ERROR_BAD_DATA, "damaged",
        feedline_pipeline_restore(second, checkpoint, size - 1));
  OK(feedline_pipeline_restore(second, checkpoint, size));
  feedline_outputs* expected = run(first);
  CHECK(gives(second, sample_info(expected, 0, 0).data, 4 * sizeof(float)));
  feedline_outputs_release(expected);
  feedline_free(checkpoint);
  feedline_pipeline_destroy(first);
  feedline_pipeline_destroy(second);
}

static void options_survive_serialization(void) {
  const int64_t defaults[] = {1, 0, FEEDLINE_CURRENT_GPU, -1, 2, 0, 1};
  const int64_t chosen[] = {3, 2, FEEDLINE_NO_GPU, INT64_MAX, 5, 1, 0};
  feedline_graph* graph;
  int64_t value;
  OK(feedline_graph_create(&graph));
  for (feedline_option option = 0; option <= FEEDLINE_OPTION_OPTIMIZE; ++option) {
    OK(feedline_graph_get_option(graph, option, &value));
    CHECK(value == defaults[option]);
    OK(feedline_graph_set_option(graph, option, chosen[option]));
  }
  const feedline_value x = add(graph, new_input("x", FEEDLINE_CPU));
  OK(feedline_graph_set_outputs(graph, &x, 1));
  void* bytes;
  size_t size;
  OK(feedline_graph_serialize(graph, &bytes, &size));
  feedline_graph_destroy(graph);

  for (size_t cut = 0; cut < size; ++cut) {
    FAILS(FEEDLINE_ERROR_BAD_DATA, "serialized", feedline_graph_deserialize(bytes, cut, &graph));
    CHECK(graph == NULL);
  }
  OK(feedline_graph_deserialize(bytes, size, &graph));
  feedline_free(bytes);
  feedline_pipeline* pipeline;
  OK(feedline_pipeline_create(graph, &pipeline));
  for (feedline_option option = 0; option <= FEEDLINE_OPTION_OPTIMIZE; ++option) {
    OK(feedline_pipeline_get_option(pipeline, option, &value));
    CHECK(value == chosen[option]);
    OK(feedline_graph_set_option(graph, option, defaults[option]));
    OK(feedline_graph_get_option(graph, option, &value));
    CHECK(value == defaults[option]);
  }
  feedline_graph_destroy(graph);
  feedline_pipeline_destroy(pipeline);
}

static void write_file(const char* path, const void* bytes, size_t size) {
  FILE* file = fopen(path, "wb");
  CHECK(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static feedline_pipeline* decoding(const char* const files[2], int skip_errors) {
  feedline_graph* graph = new_graph(2);
  OK(feedline_graph_set_option(graph, FEEDLINE_OPTION_SKIP_ERRORS, skip_errors));
  feedline_node* reader = new_node("readers.file");
  OK(feedline_node_set_name(reader, "reader"));
  OK(feedline_node_set_strings(reader, "files", files, 2));
  OK(feedline_node_set_ints(reader, "labels", (int64_t[]){7, 8}, 2));
  feedline_value encoded;
  int32_t count;
  OK(feedline_graph_add(graph, reader, &encoded, &count));
  CHECK(count == 2);
  feedline_node_destroy(reader);
  const feedline_value image = add(graph, applied("decoders.image", encoded));
  return build(graph, (feedline_value[]){image, {encoded.node, 1}}, 2);
}

static void a_bad_file_fails_the_run_or_is_skipped(void) {
  const char* const files[] = {"c_graph_bad.png", "c_graph_good.png"};
  write_file(files[0], "not a picture", 13);
  write_file(files[1], kPng, sizeof kPng);

  feedline_pipeline* pipeline = decoding(files, 0);
  int64_t records;
  OK(feedline_pipeline_record_count(pipeline, "reader", &records));
  CHECK(records == 2);
  feedline_outputs* outputs;
  FAILS(FEEDLINE_ERROR_BAD_DATA, files[0], feedline_pipeline_run(pipeline, &outputs));
  CHECK(outputs == NULL);
  feedline_pipeline_destroy(pipeline);

  pipeline = decoding(files, 1);
  outputs = run(pipeline);
  CHECK(holds(outputs, 0, kPixels, sizeof kPixels) && holds(outputs, 1, &(int32_t){8}, 4));
  CHECK(strcmp(sample_info(outputs, 0, 0).source, files[1]) == 0);
  int32_t count;
  OK(feedline_outputs_count(outputs, &count));
  CHECK(count == 2);
  OK(feedline_outputs_skipped_count(outputs, &count));
  CHECK(count == 1);
  feedline_skipped_info skipped = {.struct_size = sizeof skipped};
  OK(feedline_outputs_skipped_info(outputs, 0, &skipped));
  CHECK(strstr(skipped.source, files[0]) && strstr(skipped.reason, "decoders.image"));
  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
  CHECK(remove(files[0]) == 0 && remove(files[1]) == 0);
}

static void the_version_has_three_numbers(void) {
  unsigned major, minor, patch;
  CHECK(sscanf(feedline_version(), "%u.%u.%u", &major, &minor, &patch) == 3);
}

int main(void) {
  RUN(arguments_of_every_kind_arrive);
  RUN(inputs_and_outputs_are_described);
  RUN(seeds_decide_the_draws);
  RUN(a_checkpoint_resumes_the_draws);
  RUN(options_survive_serialization);
  RUN(a_bad_file_fails_the_run_or_is_skipped);
  RUN(the_version_has_three_numbers);
  return 0;
}
