// Feeds two small images of different widths to a pipeline that mirrors them.
#include <feedline/feedline.h>
#include <stdio.h>
#include <stdlib.h>

static void check(feedline_status status) {
  if (status == FEEDLINE_OK) return;
  fprintf(stderr, "%s\n", feedline_last_error());
  exit(EXIT_FAILURE);
}

// A graph written in Python would come from feedline_graph_deserialize instead.
static feedline_graph* make_graph(void) {
  feedline_graph* graph;
  feedline_node* node;
  feedline_value images, mirrored;
  check(feedline_graph_create(&graph));

  check(feedline_node_create("external_source", &node));
  check(feedline_node_set_name(node, "images"));
  check(feedline_graph_add(graph, node, &images, NULL));
  feedline_node_destroy(node);

  check(feedline_node_create("flip", &node));
  check(feedline_node_add_input(node, images));
  check(feedline_node_set_int(node, "horizontal", 1));
  check(feedline_graph_add(graph, node, &mirrored, NULL));
  feedline_node_destroy(node);

  check(feedline_graph_set_outputs(graph, &mirrored, 1));
  return graph;
}

int main(void) {
  feedline_graph* graph = make_graph();
  feedline_pipeline* pipeline;
  check(feedline_graph_set_option(graph, FEEDLINE_OPTION_BATCH_SIZE, 8));
  check(feedline_pipeline_create(graph, &pipeline));
  feedline_graph_destroy(graph);

  const uint8_t pixels[] = {1, 2, 3, 4, 5};
  const int64_t shapes[] = {1, 3, 1, 1, 2, 1};
  const feedline_feed feed = {.struct_size = sizeof feed,
                              .sample_count = 2,
                              .dtype = FEEDLINE_UINT8,
                              .ndim = 3,
                              .shapes = shapes,
                              .data = pixels,
                              .layout = "HWC"};
  check(feedline_pipeline_feed(pipeline, "images", &feed));

  feedline_outputs* outputs;
  feedline_batch_info batch = {.struct_size = sizeof batch};
  check(feedline_pipeline_run(pipeline, &outputs));
  check(feedline_outputs_batch_info(outputs, 0, &batch));
  for (int32_t i = 0; i < batch.sample_count; ++i) {
    feedline_sample_info sample = {.struct_size = sizeof sample};
    check(feedline_outputs_sample_info(outputs, 0, i, &sample));
    printf("image %d:", (int)i);
    for (size_t k = 0; k < sample.bytes; ++k) printf(" %d", ((const uint8_t*)sample.data)[k]);
    printf("\n");
  }
  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
  return EXIT_SUCCESS;
}
