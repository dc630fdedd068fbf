#include "modules/ffmpeg/pictures.h"

#include <algorithm>
#include <span>

#include "core/fail.h"

namespace feedline::ffmpeg {
namespace {

using video::ColorModel;

bool is_on_gpu(const AVFrame& frame) { return frame.format == AV_PIX_FMT_CUDA; }

AVPixelFormat stored_format(const AVFrame& frame) {
  if (!is_on_gpu(frame)) return static_cast<AVPixelFormat>(frame.format);
  return reinterpret_cast<const AVHWFramesContext*>(frame.hw_frames_ctx->data)->sw_format;
}

const AVPixFmtDescriptor& layout_of(const AVFrame& frame) {
  const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(stored_format(frame));
  if (layout == nullptr) fail_data("expected a frame with pixels, got one of no known format");
  return *layout;
}

bool is_grey(const AVPixFmtDescriptor& layout) { return layout.nb_components < 3; }

// Whether each sample is a byte or an aligned word of its own.
bool has_plain_samples(const AVFrame& frame) {
  const AVPixFmtDescriptor& layout = layout_of(frame);
  constexpr uint64_t kPlain = AV_PIX_FMT_FLAG_PLANAR | AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_ALPHA;
  const AVComponentDescriptor& first = layout.comp[0];
  const int size = first.depth > 8 ? 2 : 1;
  const auto is_plain = [&](const AVComponentDescriptor& channel) {
    return channel.depth == first.depth && channel.shift == first.shift &&
           channel.offset % size == 0 && frame.linesize[channel.plane] > 0 &&
           frame.linesize[channel.plane] % size == 0;
  };
  return (layout.flags & ~kPlain) == 0 && first.depth >= 8 &&
         first.depth + first.shift <= 8 * size &&
         std::ranges::all_of(std::span(layout.comp, is_grey(layout) ? 1 : 3), is_plain);
}

bool is_ready(const AVFrame& frame, int width, int height) {
  return frame.width == width && frame.height == height && has_plain_samples(frame);
}

std::pair<double, double> red_and_blue_weights(AVColorSpace matrix) {
  switch (matrix) {
    case AVCOL_SPC_BT709:
      return {0.2126, 0.0722};
    case AVCOL_SPC_FCC:
      return {0.30, 0.11};
    case AVCOL_SPC_SMPTE240M:
      return {0.212, 0.087};
    case AVCOL_SPC_BT2020_NCL:
    case AVCOL_SPC_BT2020_CL:
      return {0.2627, 0.0593};
    default:
      // FFmpeg, too, takes BT.601 where a file does not say.
      if (matrix < AVCOL_SPC_YCGCO) return {0.299, 0.114};
      fail_data("expected colours as in BT.601, BT.709 or BT.2020, got the matrix number {}",
                static_cast<int>(matrix));
  }
}

video::ColorCoding coding_of(const AVFrame& frame, const AVPixFmtDescriptor& layout) {
  video::ColorCoding coding{.depth = layout.comp[0].depth};
  if ((layout.flags & AV_PIX_FMT_FLAG_RGB) != 0) {
    coding.model = ColorModel::rgb;
  } else if (is_grey(layout)) {
    coding.model = ColorModel::grey;
    coding.is_full_range = frame.color_range != AVCOL_RANGE_MPEG;
  } else {
    std::tie(coding.red_weight, coding.blue_weight) = red_and_blue_weights(frame.colorspace);
    coding.is_full_range =
        frame.color_range == AVCOL_RANGE_JPEG || std::string_view(layout.name).starts_with("yuvj");
  }
  return coding;
}

}  // namespace

bool PictureMaker::takes(const AVFrame& frame, int width, int height) {
  if (!is_on_gpu(frame)) return true;
  // These formats do not tell the true depth, nor that the planes are green, blue and red.
  return is_ready(frame, width, height) && layout_of(frame).comp[0].depth < 16 &&
         frame.colorspace != AVCOL_SPC_RGB;
}

const AVFrame& PictureMaker::converted(const AVFrame& frame, int width, int height) {
  const AVPixelFormat from = stored_format(frame);
  const AVPixelFormat to = has_plain_samples(frame) ? from : AV_PIX_FMT_RGB24;
  scaler_.reset(sws_getCachedContext(scaler_.release(), frame.width, frame.height, from, width,
                                     height, to, SWS_BICUBIC | SWS_ACCURATE_RND, nullptr, nullptr,
                                     nullptr));
  if (!scaler_) {
    fail_data("expected a frame that converts to {}x{} pixels, got {}x{} of {}", width, height,
              frame.width, frame.height, layout_of(frame).name);
  }
  converted_ = owned(av_frame_alloc());
  converted_->format = to;
  converted_->width = width;
  converted_->height = height;
  if (av_frame_get_buffer(converted_.get(), 0) < 0) throw std::bad_alloc();
  sws_scale(scaler_.get(), frame.data, frame.linesize, 0, frame.height, converted_->data,
            converted_->linesize);
  return *converted_;
}

video::Picture PictureMaker::make(const AVFrame& frame, int width, int height,
                                  StreamHandle gpu_stream) {
  const AVFrame& pixels = is_ready(frame, width, height) ? frame : converted(frame, width, height);
  const AVPixFmtDescriptor& layout = layout_of(pixels);
  const AVComponentDescriptor& first = layout.comp[0];
  video::Picture picture{.width = width,
                         .height = height,
                         .chroma_shift_x = layout.log2_chroma_w,
                         .chroma_shift_y = layout.log2_chroma_h,
                         .headroom = 16 - first.depth - first.shift,
                         .coding = coding_of(frame, layout),
                         .stream = is_on_gpu(frame) ? gpu_stream : nullptr};
  for (int i = 0; i < 3; ++i) {
    const AVComponentDescriptor& channel = is_grey(layout) ? first : layout.comp[i];
    picture.channels[i] = {channel.plane, channel.offset, channel.step};
    const int64_t last_x = (width - 1) >> (i > 0 ? layout.log2_chroma_w : 0);
    const int64_t last_y = (height - 1) >> (i > 0 ? layout.log2_chroma_h : 0);
    video::Picture::Plane& plane = picture.planes[channel.plane];
    plane.data = reinterpret_cast<const std::byte*>(pixels.data[channel.plane]);
    plane.row_stride = pixels.linesize[channel.plane];
    const int64_t last = last_y * plane.row_stride + last_x * channel.step + channel.offset;
    plane.bytes = std::max<size_t>(plane.bytes, last + (first.depth > 8 ? 2 : 1));
  }
  return picture;
}

}  // namespace feedline::ffmpeg
