#include "modules/ffmpeg/nvdec.h"

#include <dlfcn.h>

#include "device/runtime.h"

// FFmpeg's header needs only these of CUDA's, and includes cuda.h unless a version is defined.
#define CUDA_VERSION 0
using CUcontext = void*;
using CUstream = void*;
extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
}

namespace feedline::ffmpeg {
namespace {

// FFmpeg would make a second context, or insist on its own flags for the first.
CUcontext current_context() {
  static const auto get_current = [] {
    void* const driver = dlopen("libcuda.so.1", RTLD_NOW);
    return reinterpret_cast<int (*)(CUcontext*)>(
        driver != nullptr ? dlsym(driver, "cuCtxGetCurrent") : nullptr);
  }();
  CUcontext context = nullptr;
  return get_current != nullptr && get_current(&context) == 0 ? context : nullptr;
}

bool uses_cuda(const AVCodec* decoder) {
  for (int i = 0; const AVCodecHWConfig* config = avcodec_get_hw_config(decoder, i); ++i) {
    if (config->device_type == AV_HWDEVICE_TYPE_CUDA) return true;
  }
  return false;
}

}  // namespace

const AVCodec* Nvdec::find_decoder(AVCodecID codec) {
  if (!is_exact_codec(codec)) return nullptr;
  const AVCodec* decoder = avcodec_find_decoder_by_name(avcodec_get_name(codec));
  return decoder != nullptr && uses_cuda(decoder) ? decoder : nullptr;
}

std::unique_ptr<Nvdec> Nvdec::open(int gpu) {
  const cuda::DeviceScope scope(gpu);
  auto nvdec = std::make_unique<Nvdec>();
  nvdec->device_.reset(av_hwdevice_ctx_alloc(AV_HWDEVICE_TYPE_CUDA));
  if (!nvdec->device_) return nullptr;
  auto& device = *static_cast<AVCUDADeviceContext*>(
      reinterpret_cast<AVHWDeviceContext*>(nvdec->device_->data)->hwctx);
  device.cuda_ctx = current_context();
  device.stream = nvdec->stream_;  // The default stream would wait for the model's work.
  if (device.cuda_ctx == nullptr || av_hwdevice_ctx_init(nvdec->device_.get()) < 0) return nullptr;
  return nvdec;
}

Nvdec::Nvdec() : stream_(cuda::create_stream()) {}

Nvdec::~Nvdec() {
  device_.reset();
  cuda::destroy_stream(stream_);
}

void Nvdec::attach(AVCodecContext& decoder) const {
  decoder.hw_device_ctx = owned(av_buffer_ref(device_.get())).release();
}

}  // namespace feedline::ffmpeg
