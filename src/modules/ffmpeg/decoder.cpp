#include "modules/ffmpeg/decoder.h"

#include "core/fail.h"

namespace feedline::ffmpeg {

Decoder::Decoder(const AVCodecParameters& parameters, int reorder_depth, std::optional<int> gpu) {
  const AVCodecID id = parameters.codec_id;
  const AVCodec* codec = gpu ? Nvdec::find_decoder(id) : nullptr;
  if (codec != nullptr) nvdec_ = Nvdec::open(*gpu);
  if (!nvdec_) codec = avcodec_find_decoder(id);
  if (codec == nullptr) {
    fail_data("expected a codec that this FFmpeg can decode, got {}", avcodec_get_name(id));
  }
  context_ = owned(avcodec_alloc_context3(codec));
  if (avcodec_parameters_to_context(context_.get(), &parameters) < 0) throw std::bad_alloc();
  context_->thread_count = 1;  // The samples of a batch are decoded in parallel instead.
  context_->max_pixels = kMostPixels;
  // A stream need not state it, and the decoder drops frames while it learns it.
  if (id == AV_CODEC_ID_H264) context_->has_b_frames = reorder_depth;
  // The others mark a damaged frame; this one would hand it out half written.
  if (id == AV_CODEC_ID_HEVC) context_->err_recognition |= AV_EF_EXPLODE;
  if (nvdec_) nvdec_->attach(*context_);
  if (const int status = avcodec_open2(context_.get(), codec, nullptr); status < 0) {
    fail_data("expected a valid {} stream, got a damaged header ({})", avcodec_get_name(id),
              explain(status));
  }
}

void Decoder::spoil_pixels() { context_->skip_loop_filter = context_->skip_idct = AVDISCARD_ALL; }

int Decoder::send(AVPacket& packet, int number, bool may_skip) {
  if ((packet.flags & AV_PKT_FLAG_CORRUPT) != 0) return AVERROR_INVALIDDATA;
  // Decoders pass this on to the frame, and never order frames by it.
  packet.pts = number;
  packet.dts = AV_NOPTS_VALUE;
  context_->skip_frame = may_skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
  return avcodec_send_packet(context_.get(), &packet);
}

int Decoder::send_end() { return avcodec_send_packet(context_.get(), nullptr); }

int Decoder::receive() { return avcodec_receive_frame(context_.get(), frame_.get()); }

bool Decoder::is_frame_damaged() const {
  return frame_->decode_error_flags != 0 || (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0;
}

}  // namespace feedline::ffmpeg
