#include <algorithm>

#include "c_api/dali/handle.h"
#include "core/convert.h"

using namespace feedline;
using namespace feedline::c_api;

namespace {

std::vector<feedline_input_info> inputs_by_name(daliPipelineHandle* handle) {
  const feedline_pipeline* pipeline = opened(handle).pipeline.get();
  std::vector<feedline_input_info> inputs(pipeline->inputs.size(),
                                          {.struct_size = sizeof(feedline_input_info)});
  for (int i = 0; i < std::ssize(inputs); ++i) {
    require_ok(feedline_pipeline_input_info(pipeline, i, &inputs[i]));
  }
  std::ranges::sort(inputs, {}, [](const auto& input) { return std::string_view(input.name); });
  return inputs;
}

feedline_input_info input_named(daliPipelineHandle* handle, const char* name) {
  for (const feedline_input_info& input : inputs_by_name(handle)) {
    if (text(name, "name") == input.name) return input;
  }
  fail_argument(R"(expected the name of an input, got "{}")", text(name, "name"));
}

int take_batch_size(daliPipelineHandle* handle, const char* name) {
  DALIPipeline& self = opened(handle);
  const std::scoped_lock lock(self.sizes_mutex);
  const auto entry = self.next_batch_sizes.extract(std::string(text(name, "name")));
  return entry ? entry.mapped() : daliGetMaxBatchSize(handle);
}

uint64_t feed_flags(unsigned flags) {
  uint64_t ours = 0;
  if ((flags & DALI_ext_force_sync) == 0) ours |= FEEDLINE_FEED_ASYNC;
  if ((flags & DALI_ext_force_copy) != 0) ours |= FEEDLINE_FEED_COPY;
  if ((flags & DALI_ext_force_no_copy) != 0) ours |= FEEDLINE_FEED_NO_COPY;
  return ours;
}

void feed(daliPipelineHandle* handle, const char* name, feedline_feed batch) {
  batch.struct_size = sizeof batch;
  batch.sample_count = take_batch_size(handle, name);
  require_ok(feedline_pipeline_feed(opened(handle).pipeline.get(), name, &batch));
}

}  // namespace

int daliGetNumExternalInput(daliPipelineHandle* handle) {
  return static_cast<int>(opened(handle).pipeline->inputs.size());
}

const char* daliGetExternalInputName(daliPipelineHandle* handle, int n) {
  return item_at(inputs_by_name(handle), n, "n").name;
}

const char* daliGetExternalInputLayout(daliPipelineHandle* handle, const char* name) {
  return input_named(handle, name).layout;
}

dali_data_type_t daliGetExternalInputType(daliPipelineHandle* handle, const char* name) {
  return static_cast<dali_data_type_t>(input_named(handle, name).dtype);
}

int daliGetExternalInputNdim(daliPipelineHandle* handle, const char* name) {
  return input_named(handle, name).ndim;
}

int daliInputFeedCount(daliPipelineHandle* handle, const char* input_name) {
  input_named(handle, input_name);
  return opened(handle).pipeline->engine.options().prefetch_depth;
}

void daliSetExternalInputBatchSize(daliPipelineHandle* handle, const char* name, int batch_size) {
  DALIPipeline& self = opened(handle);
  const std::scoped_lock lock(self.sizes_mutex);
  self.next_batch_sizes[input_named(handle, name).name] = batch_size;
}

void daliSetExternalInputAsync(daliPipelineHandle* handle, const char* name, device_type_t device,
                               const void* data, dali_data_type_t type, const int64_t* shapes,
                               int sample_dim, const char* layout, cudaStream_t stream,
                               unsigned int flags) {
  feed(handle, name,
       {.dtype = type,
        .ndim = sample_dim,
        .device = device,
        .shapes = shapes,
        .data = data,
        .layout = layout,
        .stream = stream,
        .flags = feed_flags(flags)});
}

void daliSetExternalInputTensorsAsync(daliPipelineHandle* handle, const char* name,
                                      device_type_t device, const void* const* data,
                                      dali_data_type_t type, const int64_t* shapes,
                                      int64_t sample_dim, const char* layout, cudaStream_t stream,
                                      unsigned int flags) {
  feed(handle, name,
       {.dtype = type,
        .ndim = convert<int32_t>(sample_dim),
        .device = device,
        .shapes = shapes,
        .samples = data,
        .layout = layout,
        .stream = stream,
        .flags = feed_flags(flags)});
}

void daliSetExternalInput(daliPipelineHandle* handle, const char* name, device_type_t device,
                          const void* data, dali_data_type_t type, const int64_t* shapes,
                          int sample_dim, const char* layout, unsigned int flags) {
  daliSetExternalInputAsync(handle, name, device, data, type, shapes, sample_dim, layout, nullptr,
                            flags | DALI_ext_force_sync);
}

void daliSetExternalInputTensors(daliPipelineHandle* handle, const char* name, device_type_t device,
                                 const void* const* data, dali_data_type_t type,
                                 const int64_t* shapes, int64_t sample_dim, const char* layout,
                                 unsigned int flags) {
  daliSetExternalInputTensorsAsync(handle, name, device, data, type, shapes, sample_dim, layout,
                                   nullptr, flags | DALI_ext_force_sync);
}
