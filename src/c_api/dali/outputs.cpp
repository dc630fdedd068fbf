#include "c_api/dali/handle.h"
#include "feedline/transfer.h"

using namespace feedline;
using namespace feedline::c_api;

namespace {

const dali::Edge& declared_at(daliPipelineHandle* handle, int n) {
  return item_at(opened(handle).declared_outputs, n, "n");
}

const Batch& batch_at(daliPipelineHandle* handle, int n) {
  const feedline_outputs* outputs = opened(handle).outputs.get();
  if (outputs == nullptr) fail_argument("expected a call to `daliOutput` before reading outputs");
  return item_at(outputs->batches, n, "n");
}

int64_t* hand_over_shape(std::vector<int64_t> extents, const Shape& shape) {
  extents.insert(extents.end(), shape.begin(), shape.end());
  extents.push_back(0);
  const auto* bytes = reinterpret_cast<const char*>(extents.data());
  return reinterpret_cast<int64_t*>(hand_over({bytes, extents.size() * sizeof(int64_t)}));
}

// Host memory is read at once by many programs, whatever their flags.
CopyOptions copy_options(device_type_t device, cudaStream_t stream, unsigned flags) {
  return {to_device(device), stream, device == GPU && (flags & DALI_ext_force_sync) == 0};
}

}  // namespace

void daliOutputRelease(daliPipelineHandle* handle) { opened(handle).outputs.reset(); }

void daliOutput(daliPipelineHandle* handle) {
  DALIPipeline& self = opened(handle);
  self.outputs.reset();
  feedline_outputs* outputs = nullptr;
  require_ok(feedline_pipeline_run(self.pipeline.get(), &outputs));
  self.outputs.reset(outputs);
}

void daliShareOutput(daliPipelineHandle* handle) { daliOutput(handle); }

unsigned daliGetNumOutput(daliPipelineHandle* handle) {
  return static_cast<unsigned>(opened(handle).declared_outputs.size());
}

const char* daliGetOutputName(daliPipelineHandle* handle, int n) {
  return declared_at(handle, n).name.c_str();
}

device_type_t daliGetOutputDevice(daliPipelineHandle* handle, int n) {
  feedline_device device = FEEDLINE_CPU;
  require_ok(feedline_pipeline_output_device(opened(handle).pipeline.get(), n, &device));
  return static_cast<device_type_t>(device);
}

size_t daliGetDeclaredOutputNdim(daliPipelineHandle* handle, int n) {
  return declared_at(handle, n).ndim;
}

dali_data_type_t daliGetDeclaredOutputDtype(daliPipelineHandle* handle, int n) {
  const int code = declared_at(handle, n).dtype;
  return is_dtype(code) ? static_cast<dali_data_type_t>(code) : DALI_NO_TYPE;
}

dali_data_type_t daliTypeAt(daliPipelineHandle* handle, int n) {
  return static_cast<dali_data_type_t>(batch_at(handle, n).dtype());
}

size_t daliNumTensors(daliPipelineHandle* handle, int n) { return batch_at(handle, n).size(); }

size_t daliNumElements(daliPipelineHandle* handle, int n) {
  const Batch& batch = batch_at(handle, n);
  return batch.bytes() / size_of(batch.dtype());
}

size_t daliTensorSize(daliPipelineHandle* handle, int n) { return batch_at(handle, n).bytes(); }

size_t daliMaxDimTensors(daliPipelineHandle* handle, int n) { return batch_at(handle, n).rank(); }

int64_t daliOutputHasUniformShape(daliPipelineHandle* handle, int n) {
  return batch_at(handle, n).is_uniform() ? 1 : 0;
}

int64_t* daliShapeAt(daliPipelineHandle* handle, int n) {
  const Batch& batch = batch_at(handle, n);
  if (!batch.is_uniform()) {
    fail_argument("expected samples of one shape in output {}; use `daliShapeAtSample`", n);
  }
  return hand_over_shape({batch.size()}, batch.size() > 0 ? batch[0].shape : batch.like().shape);
}

int64_t* daliShapeAtSample(daliPipelineHandle* handle, int n, int k) {
  return hand_over_shape({}, item_at(batch_at(handle, n).samples(), k, "k").shape);
}

void daliOutputCopy(daliPipelineHandle* handle, void* dst, int n, device_type_t dst_type,
                    cudaStream_t stream, unsigned int flags) {
  copy_to(batch_at(handle, n), dst, copy_options(dst_type, stream, flags));
}

void daliOutputCopySamples(daliPipelineHandle* handle, void** dsts, int n, device_type_t dst_type,
                           cudaStream_t stream, unsigned int flags) {
  const Batch& batch = batch_at(handle, n);
  const auto all = items(dsts, batch.size(), "dsts");
  std::vector<Tensor> samples;
  std::vector<void*> destinations;
  for (int i = 0; i < batch.size(); ++i) {
    if (all[i] == nullptr) continue;
    samples.push_back(batch[i]);
    destinations.push_back(all[i]);
  }
  const Batch wanted(std::move(samples), batch.device(), batch.device_id(), batch.like());
  copy_samples_to(wanted, destinations, copy_options(dst_type, stream, flags));
}

void daliCopyTensorNTo(daliPipelineHandle* handle, void* dst, int n, device_type_t dst_type,
                       cudaStream_t stream, int non_blocking) {
  daliOutputCopy(handle, dst, n, dst_type, stream,
                 non_blocking != 0 ? DALI_ext_default : DALI_ext_force_sync);
}

void daliCopyTensorListNTo(daliPipelineHandle* handle, void* dst, int n, device_type_t dst_type,
                           cudaStream_t stream, int non_blocking) {
  daliCopyTensorNTo(handle, dst, n, dst_type, stream, non_blocking);
}
