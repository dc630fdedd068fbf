// Runs the pipeline that from_python.py serialized, with a larger batch than it was given there.
#include "support.h"

int main(int argc, char** argv) {
  if (argc < 2) {
    puts("skipped: needs a build with FEEDLINE_PYTHON");
    return kSkipped;
  }
  static char bytes[1 << 16];
  FILE* file = fopen(argv[1], "rb");
  CHECK(file != NULL);
  const size_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  feedline_graph* graph;
  feedline_pipeline* pipeline;
  int64_t seed;
  OK(feedline_graph_deserialize(bytes, size, &graph));
  OK(feedline_graph_set_option(graph, FEEDLINE_OPTION_BATCH_SIZE, 2));
  OK(feedline_pipeline_create(graph, &pipeline));
  feedline_graph_destroy(graph);
  OK(feedline_pipeline_get_option(pipeline, FEEDLINE_OPTION_SEED, &seed));
  CHECK(seed == 5);
  feedline_input_info input = {.struct_size = sizeof input};
  OK(feedline_pipeline_input_info(pipeline, 0, &input));
  CHECK(strcmp(input.name, "images") == 0 && strcmp(input.layout, "HWC") == 0);
  CHECK(input.dtype == FEEDLINE_UINT8 && input.ndim == 3);

  feedline_feed images = vectors("\1\2\3\4\5", (const int64_t[]){1, 3, 1, 1, 2, 1}, 2);
  images.ndim = 3;
  const feedline_feed mirror = vectors("\1\0", (const int64_t[]){1, 1}, 2);
  OK(feedline_pipeline_feed(pipeline, "images", &images));
  OK(feedline_pipeline_feed(pipeline, "mirror", &mirror));
  CHECK(gives(pipeline, (int16_t[]){3, 2, 1, 4, 5}, 10));
  feedline_pipeline_destroy(pipeline);
  return 0;
}
