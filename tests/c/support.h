// Assertions, and a small pipeline, for the C tests.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "feedline/feedline.h"

enum { kSkipped = 77 };

static inline void check(int holds, const char* text, const char* file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: failed: %s\nlast error: %s\n", file, line, text, feedline_last_error());
  abort();
}

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
#define OK(...) CHECK((__VA_ARGS__) == FEEDLINE_OK)
#define FAILS(status, words, ...) \
  CHECK((__VA_ARGS__) == (status) && strstr(feedline_last_error(), words) != NULL)
#define REFUSED(words, ...) FAILS(FEEDLINE_ERROR_INVALID_ARGUMENT, words, __VA_ARGS__)
#define RUN(test) (puts(#test), fflush(stdout), test())

static inline feedline_graph* new_graph(int batch_size) {
  feedline_graph* graph;
  OK(feedline_graph_create(&graph));
  OK(feedline_graph_set_option(graph, FEEDLINE_OPTION_BATCH_SIZE, batch_size));
  OK(feedline_graph_set_option(graph, FEEDLINE_OPTION_NUM_THREADS, 2));
  return graph;
}

static inline feedline_node* new_node(const char* op) {
  feedline_node* node;
  OK(feedline_node_create(op, &node));
  return node;
}

static inline feedline_node* new_input(const char* name, feedline_device device) {
  feedline_node* node = new_node("external_source");
  OK(feedline_node_set_name(node, name));
  OK(feedline_node_set_device(node, device));
  return node;
}

static inline feedline_node* applied(const char* op, feedline_value input) {
  feedline_node* node = new_node(op);
  OK(feedline_node_add_input(node, input));
  return node;
}

/// Destroys the node.
static inline feedline_value add(feedline_graph* graph, feedline_node* node) {
  feedline_value value;
  OK(feedline_graph_add(graph, node, &value, NULL));
  feedline_node_destroy(node);
  return value;
}

/// Destroys the graph.
static inline feedline_pipeline* build(feedline_graph* graph, const feedline_value* outputs,
                                       int count) {
  feedline_pipeline* pipeline;
  OK(feedline_graph_set_outputs(graph, outputs, count));
  OK(feedline_pipeline_create(graph, &pipeline));
  feedline_graph_destroy(graph);
  return pipeline;
}

/// Gives back what is fed to "x", in batches of up to 4.
static inline feedline_pipeline* echo(feedline_device device) {
  feedline_graph* graph = new_graph(4);
  const feedline_value x = add(graph, new_input("x", device));
  return build(graph, &x, 1);
}

/// Vectors of bytes with these lengths, end to end.
static inline feedline_feed vectors(const void* data, const int64_t* lengths, int count) {
  return (feedline_feed){.struct_size = sizeof(feedline_feed),
                         .sample_count = count,
                         .dtype = FEEDLINE_UINT8,
                         .ndim = 1,
                         .shapes = lengths,
                         .data = data};
}

static inline feedline_outputs* run(feedline_pipeline* pipeline) {
  feedline_outputs* outputs;
  OK(feedline_pipeline_run(pipeline, &outputs));
  return outputs;
}

static inline feedline_batch_info batch_info(const feedline_outputs* outputs, int output) {
  feedline_batch_info info = {.struct_size = sizeof info};
  OK(feedline_outputs_batch_info(outputs, output, &info));
  return info;
}

static inline feedline_sample_info sample_info(const feedline_outputs* outputs, int output,
                                               int sample) {
  feedline_sample_info info = {.struct_size = sizeof info};
  OK(feedline_outputs_sample_info(outputs, output, sample, &info));
  return info;
}

/// Whether an output, on either device, is exactly these bytes.
static inline int holds(const feedline_outputs* outputs, int output, const void* expected,
                        size_t bytes) {
  void* copy = calloc(bytes + 1, 1);
  const int same = batch_info(outputs, output).bytes == bytes &&
                   feedline_outputs_copy(outputs, output, copy, bytes, NULL) == FEEDLINE_OK &&
                   memcmp(copy, expected, bytes) == 0;
  free(copy);
  return same;
}

/// Whether the next iteration's first output is exactly these bytes.
static inline int gives(feedline_pipeline* pipeline, const void* expected, size_t bytes) {
  feedline_outputs* outputs = run(pipeline);
  const int same = holds(outputs, 0, expected, bytes);
  feedline_outputs_release(outputs);
  return same;
}

static inline void count_call(void* counter) {
  __atomic_fetch_add((int*)counter, 1, __ATOMIC_SEQ_CST);
}
