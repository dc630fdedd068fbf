// GPU memory in and out, and its order on the caller's stream.
#include <cuda_runtime_api.h>
#include <poll.h>

#include "dali/c_api.h"
#include "support.h"

#define CUDA(...) CHECK((__VA_ARGS__) == cudaSuccess)

enum { kBytes = 1 << 20 };
static const int64_t kLengths[] = {kBytes - 5, 0, 5};
static uint8_t pattern[kBytes], seen[kBytes];
static void *source, *target;
static cudaStream_t stream;

static void CUDART_CB pause_briefly(void* unused) {
  (void)unused;
  poll(NULL, 0, 150);
}

// Work queued after this is still waiting when anything that ignores the stream has finished.
static void stall(void) { CUDA(cudaLaunchHostFunc(stream, pause_briefly, NULL)); }

static int target_has_pattern(void) {
  CUDA(cudaMemcpyAsync(seen, target, kBytes, cudaMemcpyDeviceToHost, stream));
  CUDA(cudaMemsetAsync(target, 0, kBytes, stream));
  CUDA(cudaStreamSynchronize(stream));
  return memcmp(seen, pattern, kBytes) == 0;
}

static feedline_feed from_gpu(uint64_t flags) {
  feedline_feed feed = vectors(source, kLengths, 3);
  feed.device = FEEDLINE_GPU;
  feed.stream = stream;
  feed.flags = flags;
  return feed;
}

static void fill_source(void) {
  CUDA(cudaMemcpyAsync(source, pattern, kBytes, cudaMemcpyHostToDevice, stream));
  CUDA(cudaStreamSynchronize(stream));
}

static void every_route_in_and_out(void) {
  fill_source();
  const feedline_copy_options to_gpu = {sizeof to_gpu, FEEDLINE_GPU, 0, stream};
  for (int route = 0; route < 16; ++route) {
    const feedline_device device = route & 1;
    feedline_pipeline* pipeline = echo(device);
    feedline_feed feed = route & 2 ? from_gpu(0) : vectors(pattern, kLengths, 3);
    const void* samples[] = {feed.data, NULL, (const char*)feed.data + kLengths[0]};
    if (route & 4) feed.flags = FEEDLINE_FEED_NO_COPY;
    if (route & 8) {
      feed.samples = samples;
      feed.data = NULL;
    }
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    feedline_outputs* outputs = run(pipeline);
    const feedline_batch_info info = batch_info(outputs, 0);
    CHECK(info.device == device && info.device_id == (device ? 0 : FEEDLINE_NO_GPU));
    CHECK((info.data == samples[0]) == ((route & 4) && feed.device == device));
    CHECK(holds(outputs, 0, pattern, kBytes));
    OK(feedline_outputs_copy(outputs, 0, target, kBytes, &to_gpu));
    CHECK(target_has_pattern());
    void* const to[] = {target, NULL, (char*)target + kLengths[0]};
    OK(feedline_outputs_copy_samples(outputs, 0, to, (size_t[]){kBytes - 5, 0, 5}, 3, &to_gpu));
    CHECK(target_has_pattern());
    feedline_outputs_release(outputs);
    feedline_pipeline_destroy(pipeline);
  }
}

static void an_operator_runs_on_the_gpu(void) {
  feedline_graph* graph = new_graph(1);
  feedline_value values[2];
  OK(feedline_graph_to_device(graph, add(graph, new_input("x", FEEDLINE_CPU)), FEEDLINE_GPU,
                              values));
  feedline_node* cast = applied("cast", values[0]);
  OK(feedline_node_set_int(cast, "dtype", FEEDLINE_INT16));
  values[0] = add(graph, cast);
  OK(feedline_graph_to_device(graph, values[0], FEEDLINE_CPU, &values[1]));
  feedline_pipeline* pipeline = build(graph, values, 2);
  const feedline_feed feed = vectors("\1\2\3\4\5", &kLengths[2], 1);
  OK(feedline_pipeline_feed(pipeline, "x", &feed));
  feedline_outputs* outputs = run(pipeline);
  for (int i = 0; i < 2; ++i) {
    feedline_device device;
    OK(feedline_pipeline_output_device(pipeline, i, &device));
    CHECK(device == (i == 0 ? FEEDLINE_GPU : FEEDLINE_CPU));
    CHECK(holds(outputs, i, (int16_t[]){1, 2, 3, 4, 5}, 10));
  }
  feedline_outputs_release(outputs);
  feedline_pipeline_destroy(pipeline);
}

static void feeding_follows_the_producing_stream(void) {
  static uint8_t sevens[kBytes];
  memset(sevens, 7, kBytes);
  const uint64_t flags[] = {0, FEEDLINE_FEED_ASYNC, FEEDLINE_FEED_ASYNC | FEEDLINE_FEED_NO_COPY};
  feedline_pipeline* pipeline = echo(FEEDLINE_GPU);
  int releases = 0;
  for (int i = 0; i < 3; ++i) {
    fill_source();
    stall();
    CUDA(cudaMemsetAsync(source, 7, kBytes, stream));
    feedline_feed feed = from_gpu(flags[i]);
    feed.release = count_call;
    feed.release_context = &releases;
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    // After a feed that waited, any stream may overwrite the memory.
    if (i < 2) CUDA(cudaMemsetAsync(source, 9, kBytes, i == 0 ? NULL : stream));
    CHECK(gives(pipeline, sevens, kBytes));
    CUDA(cudaDeviceSynchronize());
  }
  feedline_pipeline_destroy(pipeline);
  CHECK(releases == 3);
}

static void feed_and_drop(feedline_pipeline* pipeline, const uint8_t* data) {
  const feedline_feed feed = vectors(data, kLengths, 3);
  for (int i = 0; i < 4; ++i) {
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    feedline_outputs_release(run(pipeline));
  }
}

static void released_outputs_wait_for_the_consuming_stream(void) {
  static const uint8_t kZeros[kBytes];
  const feedline_copy_options async = {sizeof async, FEEDLINE_GPU, FEEDLINE_COPY_ASYNC, stream};
  feedline_pipeline* pipeline = echo(FEEDLINE_GPU);
  feed_and_drop(pipeline, kZeros);
  for (int by_hand = 0; by_hand < 2; ++by_hand) {
    const feedline_feed feed = vectors(pattern, kLengths, 3);
    OK(feedline_pipeline_feed(pipeline, "x", &feed));
    feedline_outputs* outputs = run(pipeline);
    stall();
    if (by_hand) {
      const void* data = batch_info(outputs, 0).data;
      CUDA(cudaMemcpyAsync(target, data, kBytes, cudaMemcpyDeviceToDevice, stream));
      OK(feedline_outputs_use_on_stream(outputs, stream));
    } else {
      OK(feedline_outputs_copy(outputs, 0, target, kBytes, &async));
    }
    feedline_outputs_release(outputs);
    feed_and_drop(pipeline, kZeros);
    CHECK(target_has_pattern());
  }
  feedline_pipeline_destroy(pipeline);
}

static void host_memory_is_not_taken_for_gpu_memory(void) {
  feedline_pipeline* pipeline = echo(FEEDLINE_GPU);
  feedline_feed feed = from_gpu(0);
  feed.data = pattern;
  REFUSED("in host memory", feedline_pipeline_feed(pipeline, "x", &feed));
  feedline_pipeline_destroy(pipeline);
}

static void dalis_calls_take_and_give_gpu_memory(void) {
  feedline_graph* graph = new_graph(2);
  const feedline_value copy = add(graph, applied("copy", add(graph, new_input("x", FEEDLINE_GPU))));
  void* bytes = NULL;
  size_t size = 0;
  OK(feedline_graph_set_outputs(graph, &copy, 1));
  OK(feedline_graph_serialize(graph, &bytes, &size));
  daliPipelineHandle pipe;
  daliCreatePipeline(&pipe, bytes, (int)size, 2, 1, 0, 0, 1, 0, 0, 0);
  feedline_free(bytes);
  feedline_graph_destroy(graph);

  fill_source();
  const int64_t lengths[] = {kBytes - 5, 5};
  daliSetExternalInputAsync(&pipe, "x", GPU, source, DALI_UINT8, lengths, 1, NULL, stream, 0);
  daliRun(&pipe);
  daliOutput(&pipe);
  CHECK(daliGetOutputDevice(&pipe, 0) == GPU);
  daliOutputCopy(&pipe, target, 0, GPU, stream, 0);
  CHECK(target_has_pattern());
  memset(seen, 0, kBytes);
  daliOutputCopy(&pipe, seen, 0, CPU, stream, DALI_ext_force_sync);
  CHECK(memcmp(seen, pattern, kBytes) == 0);
  daliDeletePipeline(&pipe);
}

int main(void) {
  if (feedline_gpu_count() == 0) {
    puts("skipped: needs a GPU");
    return kSkipped;
  }
  for (uint32_t i = 0; i < kBytes; ++i) pattern[i] = (uint8_t)(i * 2654435761U >> 24);
  CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CUDA(cudaMalloc(&source, kBytes));
  CUDA(cudaMalloc(&target, kBytes));
  RUN(every_route_in_and_out);
  RUN(an_operator_runs_on_the_gpu);
  RUN(feeding_follows_the_producing_stream);
  RUN(released_outputs_wait_for_the_consuming_stream);
  RUN(host_memory_is_not_taken_for_gpu_memory);
  RUN(dalis_calls_take_and_give_gpu_memory);
  return 0;
}
