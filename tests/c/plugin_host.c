// Loads the example plugin and runs its operators. tools/test_install.sh builds and runs this.
#include "support.h"

int main(int argc, char** argv) {
  CHECK(argc == 2);
  OK(feedline_load_plugin(argv[1]));
  feedline_graph* graph = new_graph(3);
  const feedline_value steps = add(graph, new_node("example.ramp"));
  feedline_node* node = applied("example.posterize", add(graph, new_input("x", FEEDLINE_CPU)));
  OK(feedline_node_set_int(node, "bits", 1));
  const feedline_value posterized = add(graph, node);
  feedline_pipeline* pipeline = build(graph, (feedline_value[]){steps, posterized}, 2);

  for (int64_t step = 0; step < 3; ++step) {
    const feedline_feed feed = vectors("\xff\x7f\x81", (const int64_t[]){1, 1, 1}, (int)step + 1);
    // Cancelling an iteration hands its batch back to the plugin's source.
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    OK(feedline_pipeline_prefetch(pipeline));
    OK(feedline_pipeline_clear_input(pipeline, "x"));
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    feedline_outputs* outputs = run(pipeline);
    CHECK(holds(outputs, 0, (int64_t[]){step, step, step}, (step + 1) * sizeof step));
    CHECK(holds(outputs, 1, "\x80\x00\x80", step + 1));
    feedline_outputs_release(outputs);
  }
  feedline_pipeline_destroy(pipeline);
  return 0;
}
