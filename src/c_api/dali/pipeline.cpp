#include <algorithm>
#include <cstdlib>

#include "c_api/dali/handle.h"

using namespace feedline;
using namespace feedline::c_api;

void feedline::c_api::require_ok(feedline_status status) {
  if (status == FEEDLINE_OK) return;
  // The statuses are in the order of the kinds.
  throw Error(static_cast<ErrorKind>(status - 1), feedline_last_error());
}

namespace {

constexpr int kAsStored = -1;

struct Overrides {
  int batch_size = kAsStored;
  int num_threads = kAsStored;
  int device_id = kAsStored;
  int prefetch_depth = kAsStored;
};

std::vector<dali::Edge> declared_outputs(std::string_view bytes, const feedline_graph& graph) {
  if (dali::looks_like_message(bytes)) return dali::parse_message(bytes).outputs;
  const std::vector<std::string>& names = graph.options.output_names;
  std::vector<dali::Edge> outputs(graph.graph.outputs().size());
  for (size_t i = 0; i < outputs.size(); ++i) {
    outputs[i].name = i < names.size() ? names[i] : fmt::format("output_{}", i);
  }
  return outputs;
}

void create(daliPipelineHandle* handle, const char* serialized, int length, Overrides overrides) {
  auto& result = cleared(handle, "handle");
  const std::string_view bytes = byte_string(serialized, length, "serialized");
  feedline_graph graph{deserialize(bytes)};
  const auto override_with = [&](feedline_option option, int value) {
    require_ok(feedline_graph_set_option(&graph, option, value));
  };
  if (overrides.batch_size >= 0) override_with(FEEDLINE_OPTION_BATCH_SIZE, overrides.batch_size);
  if (overrides.num_threads >= 0) override_with(FEEDLINE_OPTION_NUM_THREADS, overrides.num_threads);
  if (overrides.device_id != kAsStored) {
    override_with(FEEDLINE_OPTION_DEVICE_ID, std::max<int>(overrides.device_id, FEEDLINE_NO_GPU));
  }
  if (overrides.prefetch_depth > 0) {
    override_with(FEEDLINE_OPTION_PREFETCH_DEPTH, overrides.prefetch_depth);
  }
  auto created = std::make_unique<DALIPipeline>();
  created->declared_outputs = declared_outputs(bytes, graph);
  feedline_pipeline* pipeline = nullptr;
  require_ok(feedline_pipeline_create(&graph, &pipeline));
  created->pipeline.reset(pipeline);
  result = created.release();
}

}  // namespace

void daliInitialize() {}

void daliLoadLibrary(const char* lib_path) { require_ok(feedline_load_plugin(lib_path)); }

void* daliAlloc(size_t n) { return std::malloc(n); }

void daliFree(void* ptr) { std::free(ptr); }

void daliCreatePipeline2(daliPipelineHandle* handle, const char* serialized, int length,
                         int max_batch_size, int num_threads, int device_id,
                         int pipelined_execution, int /*async_execution*/, int separated_execution,
                         int prefetch_queue_depth, int cpu_prefetch_queue_depth,
                         int gpu_prefetch_queue_depth, int /*enable_memory_stats*/) {
  const int depth = separated_execution != 0
                        ? std::max(cpu_prefetch_queue_depth, gpu_prefetch_queue_depth)
                        : prefetch_queue_depth;
  create(handle, serialized, length,
         {max_batch_size, num_threads, device_id, pipelined_execution != 0 ? depth : 1});
}

void daliCreatePipeline3(daliPipelineHandle* handle, const char* serialized, int length,
                         int max_batch_size, int num_threads, int device_id,
                         dali_exec_flags_t exec_flags, int prefetch_queue_depth,
                         int cpu_prefetch_queue_depth, int gpu_prefetch_queue_depth,
                         int enable_memory_stats) {
  daliCreatePipeline2(handle, serialized, length, max_batch_size, num_threads, device_id,
                      exec_flags & DALI_EXEC_IS_PIPELINED, exec_flags & DALI_EXEC_IS_ASYNC,
                      exec_flags & DALI_EXEC_IS_SEPARATED, prefetch_queue_depth,
                      cpu_prefetch_queue_depth, gpu_prefetch_queue_depth, enable_memory_stats);
}

void daliCreatePipeline(daliPipelineHandle* handle, const char* serialized, int length,
                        int max_batch_size, int num_threads, int device_id, int separated_execution,
                        int prefetch_queue_depth, int cpu_prefetch_queue_depth,
                        int gpu_prefetch_queue_depth, int enable_memory_stats) {
  daliCreatePipeline2(handle, serialized, length, max_batch_size, num_threads, device_id, 1, 1,
                      separated_execution, prefetch_queue_depth, cpu_prefetch_queue_depth,
                      gpu_prefetch_queue_depth, enable_memory_stats);
}

void daliDeserializeDefault(daliPipelineHandle* handle, const char* serialized, int length) {
  create(handle, serialized, length, {});
}

int daliIsDeserializable(const char* serialized, int length) {
  feedline_graph* graph = nullptr;
  const feedline_status status = feedline_graph_deserialize(serialized, length, &graph);
  feedline_graph_destroy(graph);
  return status == FEEDLINE_OK ? 0 : 1;
}

void daliDeletePipeline(daliPipelineHandle* handle) {
  if (handle != nullptr) delete std::exchange(*handle, nullptr);
}

int daliGetMaxBatchSize(daliPipelineHandle* handle) {
  return opened(handle).pipeline->engine.options().batch_size;
}

void daliGetReaderMetadata(daliPipelineHandle* handle, const char* reader_name,
                           daliReaderMetadata* meta) {
  const feedline_pipeline* pipeline = opened(handle).pipeline.get();
  int64_t count = 0;
  require_ok(feedline_pipeline_record_count(pipeline, reader_name, &count));
  const auto readers = pipeline->engine.readers();
  const Sampling& sampling = std::ranges::find(readers, reader_name, &ReaderInfo::name)->sampling;
  const int shards = sampling.num_shards;
  const bool is_padded = sampling.pad_last_batch && count > 0;
  deref(meta, "meta") = {
      .epoch_size = count,
      .epoch_size_padded = is_padded ? (count + shards - 1) / shards * shards : count,
      .number_of_shards = shards,
      .shard_id = sampling.shard_id,
      .pad_last_batch = sampling.pad_last_batch,
      .stick_to_shard = sampling.keeps_shard()};
}

void daliRun(daliPipelineHandle* handle) {
  require_ok(feedline_pipeline_prefetch(opened(handle).pipeline.get()));
}

void daliPrefetch(daliPipelineHandle* handle) { daliRun(handle); }

void daliPrefetchUniform(daliPipelineHandle* handle, int /*queue_depth*/) { daliRun(handle); }

void daliPrefetchSeparate(daliPipelineHandle* handle, int /*cpu_queue_depth*/,
                          int /*gpu_queue_depth*/) {
  daliRun(handle);
}
