// The part of DALI's C API that creates, feeds and runs a pipeline, on top of feedline.h. Compile
// against this header and link to libfeedline. It needs no CUDA header; docs/dali.md is the guide.
//
// As in DALI, a call that fails throws a C++ exception, derived from std::runtime_error, which ends
// a C program with its message. New programs should use feedline.h, which returns a status.
#ifndef FEEDLINE_DALI_C_API_H_
#define FEEDLINE_DALI_C_API_H_

#include <stddef.h>
#include <stdint.h>

// Programs count on this header to bring in CUDA's.
#if defined(__has_include) && !defined(FEEDLINE_WITH_CUDA)
#if __has_include(<cuda_runtime_api.h>)
#include <cuda_runtime_api.h>
#endif
#endif
#ifndef __DRIVER_TYPES_H__
typedef struct CUstream_st* cudaStream_t;
#endif

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN: the names, and the sizes of the enumerations, are DALI's.

typedef struct DALIPipeline* daliPipelineHandle;

typedef enum { CPU = 0, GPU = 1 } device_type_t;

typedef enum {
  DALI_NO_TYPE = -1,
  DALI_UINT8 = 0,
  DALI_UINT16 = 1,
  DALI_UINT32 = 2,
  DALI_UINT64 = 3,
  DALI_INT8 = 4,
  DALI_INT16 = 5,
  DALI_INT32 = 6,
  DALI_INT64 = 7,
  DALI_FLOAT16 = 8,
  DALI_FLOAT = 9,
  DALI_FLOAT64 = 10,
  DALI_BOOL = 11,
  DALI_BFLOAT16 = 32  ///< Only in feedline.
} dali_data_type_t;
typedef dali_data_type_t daliDataType_t;

/// There is one executor, so only two of these matter: they choose the depth of the queue.
typedef enum {
  DALI_EXEC_SIMPLE = 0,
  DALI_EXEC_IS_PIPELINED = 1,  ///< Without it the depth is 1.
  DALI_EXEC_IS_ASYNC = 2,
  DALI_EXEC_ASYNC_PIPELINED = 3,
  DALI_EXEC_IS_SEPARATED = 4,  ///< The depth is the larger of the CPU's and the GPU's.
  DALI_EXEC_IS_DYNAMIC = 8,
  DALI_EXEC_DYNAMIC = 11
} dali_exec_flags_t;

/// For the `flags` of feeding and copying.
enum {
  DALI_ext_default = 0,
  DALI_ext_force_sync = 1 << 0,   ///< Waits for the copy, in a call that takes a stream.
  DALI_ext_pinned = 1 << 1,       ///< Has no effect.
  DALI_use_copy_kernel = 1 << 2,  ///< Has no effect.
  DALI_ext_force_copy = 1 << 3,   ///< Overrides the input's `no_copy`, as does the next.
  DALI_ext_force_no_copy = 1 << 4
};

typedef struct {
  int64_t epoch_size;
  int64_t epoch_size_padded;  ///< With `pad_last_batch`, rounded up so that the shards are equal.
  int number_of_shards;
  int shard_id;
  int pad_last_batch;
  int stick_to_shard;
} daliReaderMetadata;

// ---- The library ----

/// Has nothing to do.
void daliInitialize(void);
/// Loads a plugin that was built for feedline.
void daliLoadLibrary(const char* lib_path);
/// The same as `malloc` and `free`.
void* daliAlloc(size_t n);
void daliFree(void* ptr);

// ---- Pipelines ----

/// Takes a pipeline serialized by DALI or by feedline. A `max_batch_size`, `num_threads` or
/// `device_id` of -1 keeps the stored one; a `device_id` of -99999 forbids GPU operators.
void daliCreatePipeline3(daliPipelineHandle* handle, const char* serialized, int length,
                         int max_batch_size, int num_threads, int device_id,
                         dali_exec_flags_t exec_flags, int prefetch_queue_depth,
                         int cpu_prefetch_queue_depth, int gpu_prefetch_queue_depth,
                         int enable_memory_stats);
void daliCreatePipeline2(daliPipelineHandle* handle, const char* serialized, int length,
                         int max_batch_size, int num_threads, int device_id,
                         int pipelined_execution, int async_execution, int separated_execution,
                         int prefetch_queue_depth, int cpu_prefetch_queue_depth,
                         int gpu_prefetch_queue_depth, int enable_memory_stats);
void daliCreatePipeline(daliPipelineHandle* handle, const char* serialized, int length,
                        int max_batch_size, int num_threads, int device_id, int separated_execution,
                        int prefetch_queue_depth, int cpu_prefetch_queue_depth,
                        int gpu_prefetch_queue_depth, int enable_memory_stats);
/// With all options as they were stored.
void daliDeserializeDefault(daliPipelineHandle* handle, const char* serialized, int length);
/// 0 if the bytes can be loaded, and 1 if not.
int daliIsDeserializable(const char* serialized, int length);
void daliDeletePipeline(daliPipelineHandle* handle);

int daliGetMaxBatchSize(daliPipelineHandle* handle);
void daliGetReaderMetadata(daliPipelineHandle* handle, const char* reader_name,
                           daliReaderMetadata* meta);

// ---- Inputs ----

int daliGetNumExternalInput(daliPipelineHandle* handle);
/// Inputs are numbered in the order of their names. Strings last as long as the pipeline.
const char* daliGetExternalInputName(daliPipelineHandle* handle, int n);
/// What an input declares; "", `DALI_NO_TYPE` and -1 stand for any.
const char* daliGetExternalInputLayout(daliPipelineHandle* handle, const char* name);
dali_data_type_t daliGetExternalInputType(daliPipelineHandle* handle, const char* name);
int daliGetExternalInputNdim(daliPipelineHandle* handle, const char* name);
/// How many batches fill the queue. `daliPrefetch` also works with fewer.
int daliInputFeedCount(daliPipelineHandle* handle, const char* input_name);

/// The size of the next batch fed to this input. Later ones have the pipeline's size again.
void daliSetExternalInputBatchSize(daliPipelineHandle* handle, const char* name, int batch_size);

/// Queues a batch whose samples lie end to end. `shapes` has `sample_dim` extents for each sample,
/// and `layout` may be null.
void daliSetExternalInput(daliPipelineHandle* handle, const char* name, device_type_t device,
                          const void* data, dali_data_type_t type, const int64_t* shapes,
                          int sample_dim, const char* layout, unsigned int flags);
/// The same, with a pointer for each sample.
void daliSetExternalInputTensors(daliPipelineHandle* handle, const char* name, device_type_t device,
                                 const void* const* data, dali_data_type_t type,
                                 const int64_t* shapes, int64_t sample_dim, const char* layout,
                                 unsigned int flags);
/// These two follow the work on `stream`, and do not wait for it.
void daliSetExternalInputAsync(daliPipelineHandle* handle, const char* name, device_type_t device,
                               const void* data, dali_data_type_t type, const int64_t* shapes,
                               int sample_dim, const char* layout, cudaStream_t stream,
                               unsigned int flags);
void daliSetExternalInputTensorsAsync(daliPipelineHandle* handle, const char* name,
                                      device_type_t device, const void* const* data,
                                      dali_data_type_t type, const int64_t* shapes,
                                      int64_t sample_dim, const char* layout, cudaStream_t stream,
                                      unsigned int flags);

// ---- Running ----

/// All four start the iterations for which there is input, and return.
void daliRun(daliPipelineHandle* handle);
void daliPrefetch(daliPipelineHandle* handle);
void daliPrefetchUniform(daliPipelineHandle* handle, int queue_depth);
void daliPrefetchSeparate(daliPipelineHandle* handle, int cpu_queue_depth, int gpu_queue_depth);

/// Both wait for the next iteration, whose outputs replace those that the handle held.
void daliOutput(daliPipelineHandle* handle);
void daliShareOutput(daliPipelineHandle* handle);
void daliOutputRelease(daliPipelineHandle* handle);

// ---- Outputs ----

unsigned daliGetNumOutput(daliPipelineHandle* handle);
const char* daliGetOutputName(daliPipelineHandle* handle, int n);
device_type_t daliGetOutputDevice(daliPipelineHandle* handle, int n);
/// What a pipeline serialized by DALI declares; otherwise -1 and `DALI_NO_TYPE`.
size_t daliGetDeclaredOutputNdim(daliPipelineHandle* handle, int n);
dali_data_type_t daliGetDeclaredOutputDtype(daliPipelineHandle* handle, int n);

// The rest describe output `n` of the iteration that the handle holds.
dali_data_type_t daliTypeAt(daliPipelineHandle* handle, int n);
size_t daliNumTensors(daliPipelineHandle* handle, int n);
size_t daliNumElements(daliPipelineHandle* handle, int n);
/// In bytes, of the whole batch.
size_t daliTensorSize(daliPipelineHandle* handle, int n);
/// The samples' number of axes.
size_t daliMaxDimTensors(daliPipelineHandle* handle, int n);
int64_t daliOutputHasUniformShape(daliPipelineHandle* handle, int n);
/// The number of samples, the extents that they share, and a 0. Free it with `daliFree`.
int64_t* daliShapeAt(daliPipelineHandle* handle, int n);
/// The extents of sample `k`, and a 0. Free it with `daliFree`.
int64_t* daliShapeAtSample(daliPipelineHandle* handle, int n, int k);

/// Copies the samples end to end, to memory with room for `daliTensorSize` bytes.
void daliOutputCopy(daliPipelineHandle* handle, void* dst, int n, device_type_t dst_type,
                    cudaStream_t stream, unsigned int flags);
/// Copies each sample to its own destination, except where that is null.
void daliOutputCopySamples(daliPipelineHandle* handle, void** dsts, int n, device_type_t dst_type,
                           cudaStream_t stream, unsigned int flags);
/// Older spellings of `daliOutputCopy`.
void daliCopyTensorNTo(daliPipelineHandle* handle, void* dst, int n, device_type_t dst_type,
                       cudaStream_t stream, int non_blocking);
void daliCopyTensorListNTo(daliPipelineHandle* handle, void* dst, int n, device_type_t dst_type,
                           cudaStream_t stream, int non_blocking);

#ifdef __cplusplus
}  // extern "C"

constexpr dali_exec_flags_t operator|(dali_exec_flags_t a, dali_exec_flags_t b) {
  return static_cast<dali_exec_flags_t>(static_cast<int>(a) | static_cast<int>(b));
}
constexpr dali_exec_flags_t operator&(dali_exec_flags_t a, dali_exec_flags_t b) {
  return static_cast<dali_exec_flags_t>(static_cast<int>(a) & static_cast<int>(b));
}
#endif

// NOLINTEND

#endif  // FEEDLINE_DALI_C_API_H_
