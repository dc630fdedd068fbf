// Takes one batch from a pipeline that Python's `Pipeline.serialize` wrote.
#include <feedline/feedline.h>
#include <stdio.h>
#include <stdlib.h>

static void check(feedline_status status) {
  if (status == FEEDLINE_OK) return;
  fprintf(stderr, "%s\n", feedline_last_error());
  exit(EXIT_FAILURE);
}

static void run(const void* bytes, size_t size) {
  feedline_graph* graph;
  feedline_pipeline* pipeline;
  check(feedline_graph_deserialize(bytes, size, &graph));
  check(feedline_graph_set_option(graph, FEEDLINE_OPTION_BATCH_SIZE, 16));
  check(feedline_pipeline_create(graph, &pipeline));
  feedline_graph_destroy(graph);

  feedline_outputs* outputs;
  feedline_batch_info batch = {.struct_size = sizeof batch};
  check(feedline_pipeline_run(pipeline, &outputs));
  check(feedline_outputs_batch_info(outputs, 0, &batch));
  printf("%d samples, %s, %zu bytes\n", (int)batch.sample_count, batch.layout, batch.bytes);
  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
}

int main(int argc, char** argv) {
  if (argc != 2) {
    fprintf(stderr, "usage: run_serialized FILE\n");
    return 2;
  }
  FILE* file = fopen(argv[1], "rb");
  if (!file) {
    perror(argv[1]);
    return EXIT_FAILURE;
  }
  static char bytes[1 << 24];
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  const int is_whole = feof(file);
  fclose(file);
  if (!is_whole) {
    fprintf(stderr, "%s: expected a readable file of under 16 MiB\n", argv[1]);
    return EXIT_FAILURE;
  }
  run(bytes, size);
  return EXIT_SUCCESS;
}
