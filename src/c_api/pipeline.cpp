#include "c_api/handles.h"

using namespace feedline;
using namespace feedline::c_api;

feedline_status feedline_pipeline_create(const feedline_graph* graph,
                                         feedline_pipeline** pipeline) {
  return guarded([&] {
    auto& result = cleared(pipeline, "pipeline");
    const PipelineDefinition& definition = deref(graph, "graph");
    feedline_pipeline created{Pipeline(definition.graph, definition.options)};
    created.inputs = created.engine.inputs();
    for (const InputInfo& input : created.inputs) {
      created.input_layouts.emplace_back(input.layout.view());
    }
    result = new feedline_pipeline(std::move(created));
  });
}

void feedline_pipeline_destroy(feedline_pipeline* pipeline) { delete pipeline; }

feedline_status feedline_pipeline_explain(const feedline_pipeline* pipeline, char** text) {
  return guarded([&] {
    char*& result = cleared(text, "text");
    result = hand_over(deref(pipeline, "pipeline").engine.explain());
  });
}

feedline_status feedline_pipeline_checkpoint(const feedline_pipeline* pipeline, void** bytes,
                                             size_t* size) {
  return guarded([&] {
    void*& result = cleared(bytes, "bytes");
    deref(size, "size") = 0;
    const std::string checkpoint = deref(pipeline, "pipeline").engine.checkpoint();
    result = hand_over(checkpoint);
    *size = checkpoint.size();
  });
}

feedline_status feedline_pipeline_restore(feedline_pipeline* pipeline, const void* bytes,
                                          size_t size) {
  return guarded(
      [&] { deref(pipeline, "pipeline").engine.restore(byte_string(bytes, size, "bytes")); });
}

feedline_status feedline_pipeline_input_count(const feedline_pipeline* pipeline, int32_t* count) {
  return guarded([&] {
    deref(count, "count") = static_cast<int32_t>(deref(pipeline, "pipeline").inputs.size());
  });
}

feedline_status feedline_pipeline_input_info(const feedline_pipeline* pipeline, int32_t input,
                                             feedline_input_info* info) {
  return guarded([&] {
    const InputInfo& found = item_at(deref(pipeline, "pipeline").inputs, input, "input");
    const feedline_input_info known{
        .name = found.name.c_str(),
        .layout = pipeline->input_layouts[input].c_str(),
        .dtype = found.dtype ? static_cast<feedline_dtype>(*found.dtype) : FEEDLINE_ANY_TYPE,
        .ndim = found.rank.value_or(-1),
        .device = static_cast<feedline_device>(found.device)};
    write_struct(info, known, "info");
  });
}

feedline_status feedline_pipeline_output_count(const feedline_pipeline* pipeline, int32_t* count) {
  return guarded([&] {
    const auto devices = deref(pipeline, "pipeline").engine.output_devices();
    deref(count, "count") = static_cast<int32_t>(devices.size());
  });
}

feedline_status feedline_pipeline_output_device(const feedline_pipeline* pipeline, int32_t output,
                                                feedline_device* device) {
  return guarded([&] {
    const auto devices = deref(pipeline, "pipeline").engine.output_devices();
    deref(device, "device") = static_cast<feedline_device>(item_at(devices, output, "output"));
  });
}

feedline_status feedline_pipeline_record_count(const feedline_pipeline* pipeline,
                                               const char* reader, int64_t* count) {
  return guarded([&] {
    int64_t& result = deref(count, "count");
    const std::string_view name = text(reader, "reader");
    const auto readers = deref(pipeline, "pipeline").engine.readers();
    const auto found = std::ranges::find(readers, name, &ReaderInfo::name);
    if (found == readers.end()) fail_argument(R"(expected the name of a reader, got "{}")", name);
    result = found->record_count;
  });
}

feedline_status feedline_pipeline_clear_input(feedline_pipeline* pipeline, const char* input) {
  return guarded([&] { deref(pipeline, "pipeline").engine.clear_input(text(input, "input")); });
}

feedline_status feedline_pipeline_prefetch(feedline_pipeline* pipeline) {
  return guarded([&] { deref(pipeline, "pipeline").engine.prefetch(); });
}

feedline_status feedline_pipeline_wait(feedline_pipeline* pipeline, int32_t timeout_ms,
                                       int32_t* is_ready) {
  return guarded([&] {
    int32_t& result = deref(is_ready, "is_ready");
    if (timeout_ms < 0) fail_argument("expected `timeout_ms` of 0 or more, got {}", timeout_ms);
    result = deref(pipeline, "pipeline").engine.wait_for(std::chrono::milliseconds(timeout_ms));
  });
}

feedline_status feedline_pipeline_run(feedline_pipeline* pipeline, feedline_outputs** outputs) {
  return guarded([&] {
    auto& result = cleared(outputs, "outputs");
    feedline_outputs taken{deref(pipeline, "pipeline").engine.run()};
    for (const Batch& batch : taken.batches) taken.layouts.emplace_back(batch.layout().view());
    result = new feedline_outputs(std::move(taken));
  });
}
