#include "modules/ffmpeg/decoder.h"

#include <algorithm>
#include <span>
#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "feedline/random.h"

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
  if (id == AV_CODEC_ID_H264 || id == AV_CODEC_ID_HEVC) {
    headers_.assign(parameters.extradata, parameters.extradata + parameters.extradata_size);
  }
  context_->thread_count = 1;  // The samples of a batch are decoded in parallel instead.
  context_->max_pixels = std::min<int64_t>(limit_of(Limit::pixels), INT32_MAX);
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

uint64_t Decoder::kind(const AVCodecParameters& parameters, const video::VideoIndex& index) {
  if (!is_exact_codec(parameters.codec_id)) return 0;  // Older decoders adapt to a file's quirks.
  uint64_t hash = 0;
  for (const int fact : std::initializer_list<int>{
           parameters.codec_id, parameters.profile, parameters.format, parameters.width,
           parameters.height, parameters.color_space, parameters.color_range, index.width,
           index.height, index.reorder_depth}) {
    hash = mix_key(hash, fact);
  }
  for (const uint8_t byte : std::span(parameters.extradata, parameters.extradata_size)) {
    hash = mix_key(hash, byte);
  }
  return hash;
}

void Decoder::spoil_pixels() { context_->skip_loop_filter = context_->skip_idct = AVDISCARD_ALL; }

int Decoder::send(AVPacket& packet, int number, bool may_skip) {
  if ((packet.flags & AV_PKT_FLAG_CORRUPT) != 0) return AVERROR_INVALIDDATA;
  if (std::exchange(needs_headers_, false) &&
      av_packet_get_side_data(&packet, AV_PKT_DATA_NEW_EXTRADATA, nullptr) == nullptr) {
    uint8_t* headers = av_packet_new_side_data(&packet, AV_PKT_DATA_NEW_EXTRADATA, headers_.size());
    if (headers == nullptr) throw std::bad_alloc();
    std::ranges::copy(headers_, headers);
  }
  // Decoders pass this on to the frame, and never order frames by it.
  packet.pts = first_tag_ + number;
  packet.dts = AV_NOPTS_VALUE;
  context_->skip_frame = may_skip ? AVDISCARD_NONREF : AVDISCARD_DEFAULT;
  return avcodec_send_packet(context_.get(), &packet);
}

int Decoder::send_end() { return avcodec_send_packet(context_.get(), nullptr); }

int Decoder::receive() { return avcodec_receive_frame(context_.get(), frame_.get()); }

void Decoder::reset() {
  avcodec_flush_buffers(context_.get());
  // FFmpeg 8's HEVC decoder still hands out the frames that it had ready.
  first_tag_ += INT32_MAX;
}

bool Decoder::is_frame_damaged() const {
  return frame_->decode_error_flags != 0 || (frame_->flags & AV_FRAME_FLAG_CORRUPT) != 0;
}

}  // namespace feedline::ffmpeg
