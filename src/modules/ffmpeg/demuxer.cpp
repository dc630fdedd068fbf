#include "modules/ffmpeg/demuxer.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "core/fail.h"

namespace feedline::ffmpeg {
namespace {

// Containers that hold their own data. Playlists and scripts, which name other files, are not here.
constexpr const char* kContainers =
    "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,mxf,nut,ivf,yuv4mpegpipe,gif,"
    "h264,hevc,obu,av1,m4v,mpegvideo";

int refuse_to_open(AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
  return AVERROR(EPERM);
}

bool is_video(const AVStream* stream) {
  return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
         (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) == 0;
}

std::span<const uint8_t> display_matrix(const AVStream& stream) {
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 30, 100)
  const AVPacketSideData* side =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data,
                              AV_PKT_DATA_DISPLAYMATRIX);
  if (side == nullptr) return {};
  return {side->data, side->size};
#else
  size_t size = 0;
  const uint8_t* data = av_stream_get_side_data(&stream, AV_PKT_DATA_DISPLAYMATRIX, &size);
  return {data, size};
#endif
}

}  // namespace

video::PacketMark mark_of(const AVPacket& packet) {
  return {packet.pos, packet.pts, packet.dts, packet.size};
}

Demuxer::Demuxer(video::VideoBytes bytes) : bytes_(std::move(bytes)) {
  if (bytes_.size == 0) fail_data("expected a video, got an empty file");
  open();
}

int Demuxer::read_bytes(void* self, uint8_t* to, int size) {
  Demuxer& demuxer = *static_cast<Demuxer*>(self);
  const int64_t count = std::min<int64_t>(size, demuxer.bytes_.size - demuxer.offset_);
  if (count <= 0) return AVERROR_EOF;
  if (demuxer.read_error_) return AVERROR(EIO);
  try {
    if (--demuxer.reads_left_ < 0)
      fail_data("expected a whole video, got one that is read in circles");
    demuxer.bytes_.read(demuxer.offset_,
                        {reinterpret_cast<std::byte*>(to), static_cast<size_t>(count)});
  } catch (...) {
    demuxer.read_error_ = std::current_exception();
    return AVERROR(EIO);
  }
  demuxer.offset_ += count;
  return static_cast<int>(count);
}

int64_t Demuxer::seek_bytes(void* self, int64_t offset, int whence) {
  Demuxer& demuxer = *static_cast<Demuxer*>(self);
  if ((whence & AVSEEK_SIZE) != 0) return demuxer.bytes_.size;
  if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0) return AVERROR(EINVAL);
  return demuxer.offset_ = offset;
}

void Demuxer::begin_call() {
  reads_left_ = bytes_.size / 256 + 4096;
  Quiet::forget();
}

void Demuxer::rethrow_read_error() const {
  if (read_error_) std::rethrow_exception(read_error_);
}

void Demuxer::open() {
  format_.reset();
  offset_ = next_number_ = 0;
  is_held_ = false;
  begin_call();
  auto* buffer = static_cast<uint8_t*>(av_malloc(bytes_.read_size));
  if (buffer == nullptr) throw std::bad_alloc();
  io_ =
      owned(avio_alloc_context(buffer, bytes_.read_size, 0, this, read_bytes, nullptr, seek_bytes));
  AVFormatContext* format = owned(avformat_alloc_context()).release();
  format->pb = io_.get();
  format->io_open = refuse_to_open;
  format->format_whitelist = av_strdup(kContainers);
  format->protocol_whitelist = av_strdup("none");
  const int status = avformat_open_input(&format, "", nullptr, nullptr);
  format_.reset(format);
  rethrow_read_error();
  if (status < 0) {
    fail_data("expected a video in a container such as MP4, Matroska, WebM, AVI or MPEG-TS, got {}",
              status == AVERROR(EINVAL)
                  ? "a playlist or another kind of file"
                  : fmt::format("another kind of file, or a damaged one ({})", explain(status)));
  }
  choose_stream();
}

void Demuxer::choose_stream() {
  const auto streams = [this] { return std::span(format_->streams, format_->nb_streams); };
  const auto is_described = [](const AVStream* stream) {
    return is_video(stream) && stream->codecpar->width > 0;
  };
  // Probing decodes frames, so it is left to the containers that have no header.
  if ((format_->ctx_flags & AVFMTCTX_NOHEADER) != 0 ||
      std::ranges::none_of(streams(), is_described)) {
    avformat_find_stream_info(format_.get(), nullptr);
    rethrow_read_error();
  }
  const auto found = std::ranges::find_if(streams(), is_video);
  if (found == streams().end()) fail_data("expected a video stream, got a file with none");
  stream_ = *found;
  for (AVStream* other : streams()) {
    if (other != stream_) other->discard = AVDISCARD_ALL;
  }
}

AVRational Demuxer::frame_rate() const {
  const AVRational rate = av_guess_frame_rate(format_.get(), stream_, nullptr);
  return rate.num > 0 && rate.den > 0 ? rate : AVRational{25, 1};
}

Orientation Demuxer::orientation() const {
  const std::span<const uint8_t> stored = display_matrix(*stream_);
  std::array<int32_t, 9> matrix{};
  if (stored.size() < sizeof matrix) return {};
  std::memcpy(matrix.data(), stored.data(), sizeof matrix);
  // To the nearest quarter turn.
  if (std::abs(int64_t{matrix[0]}) >= std::abs(int64_t{matrix[1]})) {
    return {matrix[0] < 0, matrix[4] < 0, false};
  }
  return {matrix[1] < 0, matrix[3] < 0, true};
}

void Demuxer::check_whole() const {
  int64_t end = 0;
  const std::string_view container = format_->iformat->name;
  if (container == "avi") {
    std::array<uint32_t, 2> riff{};
    bytes_.read(0, std::as_writable_bytes(std::span(riff)));
    if (riff[1] != UINT32_MAX) end = riff[1];  // A stream's writer cannot go back to fill it in.
  } else if (container.starts_with("mov")) {
    for (int i = 0; i < avformat_index_get_entries_count(stream_); ++i) {
      const AVIndexEntry& entry = *avformat_index_get_entry(stream_, i);
      end = std::max(end, std::min(entry.pos, INT64_MAX / 2) + entry.size);
    }
  }
  if (end > bytes_.size) {
    fail_data("expected a video of at least {} bytes, got one that is truncated at {}", end,
              bytes_.size);
  }
}

int Demuxer::read_packet() {
  begin_call();
  while (true) {
    av_packet_unref(packet_.get());
    const int status = av_read_frame(format_.get(), packet_.get());
    rethrow_read_error();
    if (status < 0 || (packet_->stream_index == stream_->index && packet_->size > 0)) return status;
  }
}

AVPacket* Demuxer::next() {
  if (!std::exchange(is_held_, false)) {
    const int status = read_packet();
    // Some demuxers only complain of damage, and go on after it.
    if ((status < 0 && status != AVERROR_EOF) || Quiet::heard_from(format_.get())) {
      fail_data("expected a whole video, got one that is damaged or truncated at packet {} ({})",
                next_number_, explain(status));
    }
    if (status < 0) return nullptr;
  }
  ++next_number_;
  return packet_.get();
}

bool Demuxer::find(const video::PacketMark& mark, int64_t time) {
  if (mark.offset < 0 || time == AV_NOPTS_VALUE) return false;
  begin_call();
  if (av_seek_frame(format_.get(), stream_->index, time, AVSEEK_FLAG_BACKWARD) < 0) return false;
  while (read_packet() >= 0 && packet_->pos <= mark.offset) {
    // An edit list may show the same bytes twice.
    const bool is_on_time = mark.shown_at != AV_NOPTS_VALUE ? packet_->pts == mark.shown_at
                                                            : packet_->dts == mark.decoded_at;
    if (packet_->pos == mark.offset && packet_->size == mark.size && is_on_time) return true;
  }
  return false;
}

// Containers differ in which time they seek by, and in how near they come. So the packet is looked
// for from ever earlier places, and at last counted to from the start.
void Demuxer::seek(const video::VideoIndex& index, int key) {
  const video::KeyPacket& wanted = index.keys[key];
  if (next_number_ == wanted.number) return;
  const video::PacketMark& earlier = index.keys[std::max(key - 1, 0)].mark;
  for (const int64_t time : {wanted.mark.shown_at, wanted.mark.decoded_at, earlier.decoded_at}) {
    if (!find(wanted.mark, time)) continue;
    next_number_ = wanted.number;
    is_held_ = true;
    return;
  }
  open();
  while (next_number_ < wanted.number) {
    if (next() == nullptr) fail_data("expected the video that was indexed, got a shorter one");
  }
}

}  // namespace feedline::ffmpeg
