#include "c_api/handles.h"
#include "feedline/transfer.h"

using namespace feedline;
using namespace feedline::c_api;

namespace {

const Batch& batch_at(const feedline_outputs* outputs, int32_t output) {
  return item_at(deref(outputs, "outputs").batches, output, "output");
}

CopyOptions copy_options(const feedline_copy_options* options) {
  if (options == nullptr) return {};
  const feedline_copy_options given = read_struct(options, "options");
  check_flags(given.flags, FEEDLINE_COPY_ASYNC);
  return {to_device(given.device), given.stream, (given.flags & FEEDLINE_COPY_ASYNC) != 0};
}

}  // namespace

void feedline_outputs_release(feedline_outputs* outputs) { delete outputs; }

feedline_status feedline_outputs_count(const feedline_outputs* outputs, int32_t* count) {
  return guarded([&] {
    deref(count, "count") = static_cast<int32_t>(deref(outputs, "outputs").batches.size());
  });
}

feedline_status feedline_outputs_batch_info(const feedline_outputs* outputs, int32_t output,
                                            feedline_batch_info* info) {
  return guarded([&] {
    const Batch& batch = batch_at(outputs, output);
    const feedline_batch_info known{
        .sample_count = batch.size(),
        .dtype = static_cast<feedline_dtype>(batch.dtype()),
        .ndim = batch.rank(),
        .device = static_cast<feedline_device>(batch.device()),
        .device_id = batch.device() == Device::gpu ? batch.device_id() : FEEDLINE_NO_GPU,
        .is_uniform = batch.is_uniform(),
        .layout = outputs->layouts[output].c_str(),
        .data = batch.data(),
        .bytes = batch.bytes()};
    write_struct(info, known, "info");
  });
}

feedline_status feedline_outputs_sample_info(const feedline_outputs* outputs, int32_t output,
                                             int32_t sample, feedline_sample_info* info) {
  return guarded([&] {
    const Tensor& tensor = item_at(batch_at(outputs, output).samples(), sample, "sample");
    const Source* source = tensor.source.get();
    const feedline_sample_info known{
        .shape = tensor.shape.begin(),
        .data = tensor.data,
        .bytes = tensor.bytes(),
        .source = source != nullptr ? source->location.c_str() + source->name_start : ""};
    write_struct(info, known, "info");
  });
}

feedline_status feedline_outputs_skipped_count(const feedline_outputs* outputs, int32_t* count) {
  return guarded([&] {
    deref(count, "count") = static_cast<int32_t>(deref(outputs, "outputs").skipped.size());
  });
}

feedline_status feedline_outputs_skipped_info(const feedline_outputs* outputs, int32_t index,
                                              feedline_skipped_info* info) {
  return guarded([&] {
    const SkippedSample& skipped = item_at(deref(outputs, "outputs").skipped, index, "index");
    write_struct(info, {.source = skipped.source.c_str(), .reason = skipped.reason.c_str()},
                 "info");
  });
}

feedline_status feedline_outputs_use_on_stream(const feedline_outputs* outputs,
                                               feedline_stream stream) {
  return guarded([&] {
    for (const Batch& batch : deref(outputs, "outputs").batches) note_stream_use(batch, stream);
  });
}

feedline_status feedline_outputs_copy(const feedline_outputs* outputs, int32_t output, void* to,
                                      size_t capacity, const feedline_copy_options* options) {
  return guarded([&] {
    const Batch& batch = batch_at(outputs, output);
    if (capacity < batch.bytes()) {
      fail_argument("expected room for {} bytes, got a `capacity` of {}", batch.bytes(), capacity);
    }
    copy_to(batch, to, copy_options(options));
  });
}

feedline_status feedline_outputs_copy_samples(const feedline_outputs* outputs, int32_t output,
                                              void* const* to, const size_t* capacities,
                                              int32_t count, const feedline_copy_options* options) {
  return guarded([&] {
    const Batch& batch = batch_at(outputs, output);
    const auto rooms = items(capacities, count, "capacities");
    for (int i = 0; i < std::min(count, batch.size()); ++i) {
      if (rooms[i] < batch[i].bytes()) {
        fail_argument("expected room for the {} bytes of sample {}, got a capacity of {}",
                      batch[i].bytes(), i, rooms[i]);
      }
    }
    copy_samples_to(batch, items(to, count, "to"), copy_options(options));
  });
}
