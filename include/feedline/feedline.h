// The C API of feedline. It is C99, and needs no CUDA header. docs/c-api.md is the guide.
//
// - A call that can fail returns a status, and `feedline_last_error` then says why.
// - A pointer may be null only where its comment says so, or where it would point to no items.
// - The library copies the strings and arrays that it is given, unless a comment says otherwise.
// - A struct that begins with `struct_size` may gain fields in later versions. Zero it, and set
//   `struct_size` to its `sizeof`, whether the library reads it or fills it in:
//
//     feedline_batch_info info = {.struct_size = sizeof info};
#ifndef FEEDLINE_FEEDLINE_H_
#define FEEDLINE_FEEDLINE_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- Basics ----

/// Later versions may add codes: treat any but `FEEDLINE_OK` as a failure.
typedef int32_t feedline_status;
enum {
  FEEDLINE_OK = 0,
  FEEDLINE_ERROR_INVALID_ARGUMENT = 1,  ///< The graph, an argument or a call is wrong.
  FEEDLINE_ERROR_BAD_DATA = 2,          ///< A file or sample cannot be read or processed.
  FEEDLINE_ERROR_NOTHING_FED = 3,       ///< A pipeline was run while an input had no batch.
  FEEDLINE_ERROR_OUT_OF_MEMORY = 4,
  FEEDLINE_ERROR_DEVICE = 5,   ///< The GPU is missing or failed.
  FEEDLINE_ERROR_INTERNAL = 6  ///< A fault in feedline or in a plugin.
};

/// The type of an element. The numbers are DALI's.
typedef int32_t feedline_dtype;
enum {
  FEEDLINE_ANY_TYPE = -1,  ///< Only in `feedline_input_info`.
  FEEDLINE_UINT8 = 0,
  FEEDLINE_UINT16 = 1,
  FEEDLINE_UINT32 = 2,
  FEEDLINE_UINT64 = 3,
  FEEDLINE_INT8 = 4,
  FEEDLINE_INT16 = 5,
  FEEDLINE_INT32 = 6,
  FEEDLINE_INT64 = 7,
  FEEDLINE_FLOAT16 = 8,
  FEEDLINE_FLOAT32 = 9,
  FEEDLINE_FLOAT64 = 10,
  FEEDLINE_BOOL = 11,
  FEEDLINE_BFLOAT16 = 32  ///< DALI has none.
};

/// Where memory is, or where an operator runs. Decoders' "mixed" is `FEEDLINE_GPU`.
typedef int32_t feedline_device;
enum { FEEDLINE_CPU = 0, FEEDLINE_GPU = 1 };

/// Values for arguments such as a decoder's `output_type`.
enum {
  FEEDLINE_IMAGE_RGB = 0,
  FEEDLINE_IMAGE_BGR = 1,
  FEEDLINE_IMAGE_GRAY = 2,
  FEEDLINE_IMAGE_YCBCR = 3,
  FEEDLINE_IMAGE_ANY = 4
};

/// Values for arguments such as `interp_type`.
enum {
  FEEDLINE_INTERP_NEAREST = 0,
  FEEDLINE_INTERP_LINEAR = 1,
  FEEDLINE_INTERP_CUBIC = 2,
  FEEDLINE_INTERP_LANCZOS3 = 3,
  FEEDLINE_INTERP_TRIANGULAR = 4,
  FEEDLINE_INTERP_GAUSSIAN = 5
};

/// A `cudaStream_t`. Null is the legacy default stream.
typedef void* feedline_stream;

/// The message of this thread's latest failed call, valid until its next one; "" before any.
const char* feedline_last_error(void);
/// As "major.minor.patch".
const char* feedline_version(void);
/// The number of GPUs that can be used: 0 with no driver, or in a build without CUDA.
int32_t feedline_gpu_count(void);
/// Loads a shared library of operators. It stays loaded.
feedline_status feedline_load_plugin(const char* path);
/// The process's limits, such as "max_pixels"; docs/limits.md lists them.
feedline_status feedline_get_limit(const char* name, int64_t* value);
feedline_status feedline_set_limit(const char* name, int64_t value);
/// Frees a serialized graph, an explanation or a checkpoint, or null.
void feedline_free(void* memory);

// ---- Nodes ----

/// The description of one use of an operator. `feedline_graph_add` checks it.
typedef struct feedline_node feedline_node;

/// One output of one node in a graph.
typedef struct feedline_value {
  int32_t node;
  int32_t output;
} feedline_value;

/// `op` is the operator's name under Python's `fn`, such as "decoders.image".
feedline_status feedline_node_create(const char* op, feedline_node** node);
/// Takes null, as do the other functions that destroy or release.
void feedline_node_destroy(feedline_node* node);

feedline_status feedline_node_add_input(feedline_node* node, feedline_value input);
/// By default the GPU, if the operator runs there and its data is already there.
feedline_status feedline_node_set_device(feedline_node* node, feedline_device device);
/// Names an input for feeding, or a reader.
feedline_status feedline_node_set_name(feedline_node* node, const char* name);
/// Replaces the pipeline's seed for this node. Nodes with equal seeds draw alike.
feedline_status feedline_node_set_seed(feedline_node* node, uint64_t seed);
/// Unless 0, runs the node even if no output needs it.
feedline_status feedline_node_set_preserve(feedline_node* node, int32_t preserve);

// These set an argument, replacing any earlier value. Flags and enumerations are integers.
feedline_status feedline_node_set_int(feedline_node* node, const char* name, int64_t value);
feedline_status feedline_node_set_float(feedline_node* node, const char* name, double value);
feedline_status feedline_node_set_string(feedline_node* node, const char* name, const char* value);
feedline_status feedline_node_set_bytes(feedline_node* node, const char* name, const void* bytes,
                                        size_t size);
feedline_status feedline_node_set_ints(feedline_node* node, const char* name, const int64_t* values,
                                       int32_t count);
feedline_status feedline_node_set_floats(feedline_node* node, const char* name,
                                         const double* values, int32_t count);
feedline_status feedline_node_set_strings(feedline_node* node, const char* name,
                                          const char* const* values, int32_t count);
/// Takes the argument, for each sample, from another node's output.
feedline_status feedline_node_set_per_sample(feedline_node* node, const char* name,
                                             feedline_value value);

// ---- Graphs ----

/// Nodes, their connections and a pipeline's options: all that a serialized pipeline holds.
typedef struct feedline_graph feedline_graph;

typedef int32_t feedline_option;
enum {
  FEEDLINE_OPTION_BATCH_SIZE = 0,      ///< The largest batch; 1 by default.
  FEEDLINE_OPTION_NUM_THREADS = 1,     ///< By default 0, for one on each core.
  FEEDLINE_OPTION_DEVICE_ID = 2,       ///< A GPU's number, or one of the two values below.
  FEEDLINE_OPTION_SEED = 3,            ///< By default -1, for an unpredictable one.
  FEEDLINE_OPTION_PREFETCH_DEPTH = 4,  ///< 2 by default.
  /// 0, the default, fails the run; 1 drops a failed sample; 2 repeats a good one in its place.
  FEEDLINE_OPTION_SKIP_ERRORS = 5,
  FEEDLINE_OPTION_OPTIMIZE = 6,  ///< 1 by default; 0 runs the graph as written.
  /// The run fails once more of the recent samples have; 50 by default, and 100 for no limit.
  FEEDLINE_OPTION_MAX_FAILURE_PERCENT = 7
};
enum {
  FEEDLINE_NO_GPU = -1,      ///< Forbids GPU operators.
  FEEDLINE_CURRENT_GPU = -2  ///< The default: that of the thread that creates the pipeline.
};

feedline_status feedline_graph_create(feedline_graph** graph);
void feedline_graph_destroy(feedline_graph* graph);

/// Adds a copy of the node, or fails and leaves the graph as it was. `first` receives its output 0;
/// the others differ in `output`. `first` and `output_count` may be null.
feedline_status feedline_graph_add(feedline_graph* graph, const feedline_node* node,
                                   feedline_value* first, int32_t* output_count);
/// The same data on a device.
feedline_status feedline_graph_to_device(feedline_graph* graph, feedline_value value,
                                         feedline_device device, feedline_value* result);
feedline_status feedline_graph_set_outputs(feedline_graph* graph, const feedline_value* outputs,
                                           int32_t count);

/// Sizes that are too large are refused later, by `feedline_pipeline_create`.
feedline_status feedline_graph_set_option(feedline_graph* graph, feedline_option option,
                                          int64_t value);
feedline_status feedline_graph_get_option(const feedline_graph* graph, feedline_option option,
                                          int64_t* value);

/// The format is that of Python's `Pipeline.serialize`. Free `*bytes` with `feedline_free`.
feedline_status feedline_graph_serialize(const feedline_graph* graph, void** bytes, size_t* size);
feedline_status feedline_graph_deserialize(const void* bytes, size_t size, feedline_graph** graph);

// ---- Pipelines ----

/// Runs a graph ahead of its consumer. Any thread may feed it; one at a time takes its outputs.
typedef struct feedline_pipeline feedline_pipeline;
/// One iteration's results. They are the caller's until released, and may outlive the pipeline.
typedef struct feedline_outputs feedline_outputs;

/// Checks and optimizes the graph, and opens its readers. The graph may then be destroyed.
feedline_status feedline_pipeline_create(const feedline_graph* graph, feedline_pipeline** pipeline);
/// Cancels the work in flight. No other thread may be using the pipeline.
void feedline_pipeline_destroy(feedline_pipeline* pipeline);

/// An option, with the seed, the number of threads and the GPU as they were chosen.
feedline_status feedline_pipeline_get_option(const feedline_pipeline* pipeline,
                                             feedline_option option, int64_t* value);
/// The graph as optimized. Free `*text` with `feedline_free`.
feedline_status feedline_pipeline_explain(const feedline_pipeline* pipeline, char** text);

/// What an `external_source` node declares. The strings last as long as the pipeline.
typedef struct feedline_input_info {
  size_t struct_size;
  const char* name;
  const char* layout;    ///< "" for any.
  feedline_dtype dtype;  ///< Or `FEEDLINE_ANY_TYPE`.
  int32_t ndim;          ///< -1 for any.
  feedline_device device;
  int32_t reserved;
} feedline_input_info;

feedline_status feedline_pipeline_input_count(const feedline_pipeline* pipeline, int32_t* count);
feedline_status feedline_pipeline_input_info(const feedline_pipeline* pipeline, int32_t input,
                                             feedline_input_info* info);
feedline_status feedline_pipeline_output_count(const feedline_pipeline* pipeline, int32_t* count);
feedline_status feedline_pipeline_output_device(const feedline_pipeline* pipeline, int32_t output,
                                                feedline_device* device);
/// The number of records that a named reader has, in all shards together.
feedline_status feedline_pipeline_record_count(const feedline_pipeline* pipeline,
                                               const char* reader, int64_t* count);

enum {
  /// `shapes` holds one shape, which all samples have.
  FEEDLINE_FEED_UNIFORM = 1 << 0,
  /// Uses the memory itself where it can. Outputs may then point into it.
  FEEDLINE_FEED_NO_COPY = 1 << 1,
  /// Copies, even for an input that was declared with `no_copy`.
  FEEDLINE_FEED_COPY = 1 << 2,
  /// Returns without waiting for `stream`. Later work on that stream may overwrite copied memory.
  FEEDLINE_FEED_ASYNC = 1 << 3
};

/// A batch in the caller's memory. Samples are dense and row-major.
typedef struct feedline_feed {
  size_t struct_size;
  int32_t sample_count;  ///< From 0 to the pipeline's batch size. It sets the iteration's size.
  feedline_dtype dtype;
  int32_t ndim;
  feedline_device device;      ///< Where the samples are; it need not be the input's device.
  const int64_t* shapes;       ///< `ndim` extents for each sample.
  const void* data;            ///< Either the samples, end to end,
  const void* const* samples;  ///< or a pointer for each.
  const char* layout;          ///< Such as "HWC". Null for the one that the input declares.
  const char* const* sources;  ///< Null, or a name for each sample, for outputs and errors.
  feedline_stream stream;      ///< The stream that produces GPU samples.
  uint64_t flags;              ///< `FEEDLINE_FEED_*`.
  /// Null, or called exactly once, on any thread, when the library is done with the samples'
  /// memory; also when feeding fails. It must not block, or call feedline.
  void (*release)(void* context);
  void* release_context;
} feedline_feed;

/// Queues a batch for an input, first in first out, without waiting for the pipeline.
feedline_status feedline_pipeline_feed(feedline_pipeline* pipeline, const char* input,
                                       const feedline_feed* feed);
/// Cancels the work in flight, and drops the batches that an input has queued.
feedline_status feedline_pipeline_clear_input(feedline_pipeline* pipeline, const char* input);

/// Starts the iterations for which there is input, and returns. Later ones start by themselves.
feedline_status feedline_pipeline_prefetch(feedline_pipeline* pipeline);
/// Waits for at most `timeout_ms`, and tells whether `feedline_pipeline_run` would return at once.
feedline_status feedline_pipeline_wait(feedline_pipeline* pipeline, int32_t timeout_ms,
                                       int32_t* is_ready);
/// Takes the next iteration. A failure belongs to that iteration: the pipeline goes on working.
feedline_status feedline_pipeline_run(feedline_pipeline* pipeline, feedline_outputs** outputs);
/// Where the pipeline stands after the last run, without what was fed. Free it with
/// `feedline_free`.
feedline_status feedline_pipeline_checkpoint(const feedline_pipeline* pipeline, void** bytes,
                                             size_t* size);
/// Goes on from a checkpoint of the same graph, data set, shard and batch size, and takes its seed.
feedline_status feedline_pipeline_restore(feedline_pipeline* pipeline, const void* bytes,
                                          size_t size);

// ---- Outputs ----

/// One output. Its data is complete, and readable on any stream. Pointers last until the release.
typedef struct feedline_batch_info {
  size_t struct_size;
  int32_t sample_count;
  feedline_dtype dtype;
  int32_t ndim;
  feedline_device device;
  int32_t device_id;   ///< `FEEDLINE_NO_GPU` for a batch on the CPU.
  int32_t is_uniform;  ///< Whether all samples have the same shape.
  const char* layout;  ///< "" if the axes have no names.
  void* data;          ///< The samples, end to end. Null if `bytes` is 0.
  size_t bytes;
} feedline_batch_info;

typedef struct feedline_sample_info {
  size_t struct_size;
  const int64_t* shape;  ///< The batch's `ndim` extents.
  void* data;
  size_t bytes;
  const char* source;  ///< Its name in the data set, or "".
} feedline_sample_info;

/// A sample that failed under `FEEDLINE_OPTION_SKIP_ERRORS`, and so is in none of the outputs.
typedef struct feedline_skipped_info {
  size_t struct_size;
  const char* source;
  const char* reason;
} feedline_skipped_info;

void feedline_outputs_release(feedline_outputs* outputs);

feedline_status feedline_outputs_count(const feedline_outputs* outputs, int32_t* count);
feedline_status feedline_outputs_batch_info(const feedline_outputs* outputs, int32_t output,
                                            feedline_batch_info* info);
feedline_status feedline_outputs_sample_info(const feedline_outputs* outputs, int32_t output,
                                             int32_t sample, feedline_sample_info* info);
feedline_status feedline_outputs_skipped_count(const feedline_outputs* outputs, int32_t* count);
feedline_status feedline_outputs_skipped_info(const feedline_outputs* outputs, int32_t index,
                                              feedline_skipped_info* info);

/// Notes that work on `stream` uses the GPU outputs, so that they may be released before it ends:
/// their memory is reused only after it. The stream must exist until they are released.
feedline_status feedline_outputs_use_on_stream(const feedline_outputs* outputs,
                                               feedline_stream stream);

enum {
  /// May return once the copy is queued. The outputs may still be released at once, as after
  /// `feedline_outputs_use_on_stream`.
  FEEDLINE_COPY_ASYNC = 1 << 0
};

typedef struct feedline_copy_options {
  size_t struct_size;
  feedline_device device;  ///< Where the destination is.
  uint32_t flags;          ///< `FEEDLINE_COPY_*`.
  feedline_stream stream;  ///< Carries the copy, if either side is on a GPU.
} feedline_copy_options;

/// Copies an output's samples end to end. Null `options` copy to the host, and wait.
feedline_status feedline_outputs_copy(const feedline_outputs* outputs, int32_t output, void* to,
                                      size_t capacity, const feedline_copy_options* options);
/// Copies each sample to its own destination. `count` is the batch's number of samples.
feedline_status feedline_outputs_copy_samples(const feedline_outputs* outputs, int32_t output,
                                              void* const* to, const size_t* capacities,
                                              int32_t count, const feedline_copy_options* options);

#ifdef __cplusplus
}  // extern "C"
#endif

#endif  // FEEDLINE_FEEDLINE_H_
