#include "modules/ffmpeg/scan.h"

#include <algorithm>
#include <atomic>
#include <climits>
#include <vector>

#include "core/fail.h"
#include "core/limits.h"
#include "modules/ffmpeg/decoder.h"

namespace feedline::ffmpeg {
namespace {

using video::VideoIndex;

constexpr int kDeepestReorder = 16;

struct Packet {
  video::PacketMark mark;
  bool is_key = false;
  bool is_cut = false;  // By an edit list.
};

// Whether each packet holds one frame. Old codecs pack two in one, or have empty ones.
bool has_frame_packets(AVCodecID codec) {
  const AVCodecDescriptor* descriptor = avcodec_descriptor_get(codec);
  return codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_VP9 ||
         codec == AV_CODEC_ID_AV1 ||
         (descriptor != nullptr && (descriptor->props & AV_CODEC_PROP_INTRA_ONLY) != 0);
}

bool can_skip_frames(const AVCodecParameters& parameters) {
  if (parameters.codec_id != AV_CODEC_ID_HEVC) return parameters.codec_id == AV_CODEC_ID_H264;
  // A higher temporal layer may refer to a frame that HEVC marks as unreferenced.
  constexpr int kLayersAt = 21;
  return parameters.extradata_size > kLayersAt && parameters.extradata[0] == 1 &&
         (parameters.extradata[kLayersAt] >> 3 & 7) == 1;
}

// Compares the container with the headers of H.264 or HEVC packets: the first few, and the keys.
class HeaderCheck {
 public:
  explicit HeaderCheck(const AVCodecParameters& parameters) : parameters_(parameters) {
    if (parameters.codec_id != AV_CODEC_ID_H264 && parameters.codec_id != AV_CODEC_ID_HEVC) return;
    parser_.reset(av_parser_init(parameters.codec_id));
    if (!parser_) return;
    parser_->flags |= PARSER_FLAG_COMPLETE_FRAMES;
    context_ = owned(avcodec_alloc_context3(nullptr));
    if (avcodec_parameters_to_context(context_.get(), &parameters) < 0) throw std::bad_alloc();
  }

  // Returns whether decoding can start at the packet. Containers also mark the start of a gradual
  // refresh, after which the frames are only nearly right.
  bool see(const AVPacket& packet, int number) {
    constexpr int kPacketsToCheck = 32;
    const bool is_key = (packet.flags & AV_PKT_FLAG_KEY) != 0;
    if (!parser_ || (number >= kPacketsToCheck && !is_key)) return is_key;
    uint8_t* frame = nullptr;
    int size = 0;
    av_parser_parse2(parser_.get(), context_.get(), &frame, &size, packet.data, packet.size, 0, 0,
                     0);
    if (number == 0) {
      confirms_size_ = parser_->width > 0 && parser_->width == parameters_.width &&
                       parser_->height == parameters_.height;
    }
    // A damaged header leaves the order as it was.
    if (const int order = parser_->output_picture_number; number == 0 || order != last_order_) {
      doubts_times_ |= !is_key && (order < last_order_) != (packet.pts < last_time_);
      last_order_ = order;
      last_time_ = packet.pts;
    }
    doubts_times_ |= parser_->picture_structure == AV_PICTURE_STRUCTURE_TOP_FIELD ||
                     parser_->picture_structure == AV_PICTURE_STRUCTURE_BOTTOM_FIELD;
    return is_key && parser_->pict_type == AV_PICTURE_TYPE_I;
  }

  bool confirms_size() const { return confirms_size_; }
  bool doubts_times() const { return doubts_times_; }

 private:
  const AVCodecParameters& parameters_;
  Owned<AVCodecContext> context_;
  Owned<AVCodecParserContext> parser_;
  bool confirms_size_ = false;
  bool doubts_times_ = false;
  int last_order_ = 0;
  int64_t last_time_ = 0;
};

class Scanner {
 public:
  explicit Scanner(Demuxer& demuxer) : demuxer_(demuxer) {}

  VideoIndex scan() && {
    demuxer_.check_whole();
    HeaderCheck headers(parameters());
    read_packets(headers);
    index_.orientation = demuxer_.orientation();
    index_.keys.push_back({packets_[0].mark});
    if (has_frame_packets(parameters().codec_id) && !headers.doubts_times() && order_by_time()) {
      index_.can_skip_frames = can_skip_frames(parameters());
      if (headers.confirms_size()) {
        set_size(parameters().width, parameters().height);
      } else {
        decode(1);
      }
    } else {
      shown_ = decode(INT_MAX);
    }
    if (shown_.empty() || index_.width == 0) fail_data("expected a video with frames, got none");
    number_frames();
    find_keys();
    measure_reordering();
    time_frames();
    static std::atomic<uint64_t> scans = 0;
    index_.serial = ++scans;
    index_.decoder_kind = Decoder::kind(parameters(), index_);
    return std::move(index_);
  }

 private:
  const AVCodecParameters& parameters() const { return *demuxer_.stream().codecpar; }
  int packet_count() const { return static_cast<int>(packets_.size()); }

  void read_packets(HeaderCheck& headers) {
    check_pixel_count("frames", parameters().width, parameters().height);
    bool ends_badly = false;
    while (const AVPacket* packet = demuxer_.next()) {
      if (const int64_t most = limit_of(Limit::video_frames); packet_count() >= most) {
        fail_data("expected a video of at most {} frames, got more; {}", most,
                  how_to_raise(Limit::video_frames));
      }
      packets_.push_back({mark_of(*packet), headers.see(*packet, packet_count()),
                          (packet->flags & AV_PKT_FLAG_DISCARD) != 0});
      ends_badly = (packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
    }
    if (packets_.empty()) fail_data("expected a video with frames, got none");
    if (ends_badly) {
      fail_data("expected a whole video, got one that is truncated at packet {}",
                packet_count() - 1);
    }
  }

  bool order_by_time() {
    const auto time_of = [this](int packet) { return packets_[packet].mark.shown_at; };
    for (int packet = 0; packet < packet_count(); ++packet) {
      if (!packets_[packet].is_cut) shown_.push_back(packet);
    }
    std::ranges::sort(shown_, {}, time_of);
    // What is shown before the first key frame may lack its references.
    return !shown_.empty() && packets_[0].is_key && time_of(0) != AV_NOPTS_VALUE &&
           time_of(shown_[0]) >= time_of(0) &&
           std::ranges::adjacent_find(shown_, {}, time_of) == shown_.end();
  }

  void set_size(int width, int height) {
    if (width < 1 || height < 1) fail_data("expected frames with pixels, got {}x{}", width, height);
    check_pixel_count("frames", width, height);
    index_.width = width;
    index_.height = height;
  }

  // The packets of the first frames, as they are shown. The first also gives the size.
  std::vector<int> decode(size_t most_frames) {
    demuxer_.seek(index_, 0);
    Decoder decoder(parameters(), most_frames > 1 ? kDeepestReorder / 2 : 0);
    decoder.spoil_pixels();
    std::vector<int> shown;
    std::vector<bool> is_seen(packets_.size());
    for (bool has_ended = false; !has_ended && shown.size() < most_frames;) {
      const int number = demuxer_.next_number();
      AVPacket* packet = demuxer_.next();
      has_ended = packet == nullptr;
      int status = has_ended ? decoder.send_end() : decoder.send(*packet, number);
      while (status >= 0 && (status = decoder.receive()) >= 0) {
        const int64_t from = decoder.frame_packet();
        if (from < 0 || from >= packet_count() || is_seen[from]) continue;
        if (shown.empty()) set_size(decoder.frame().width, decoder.frame().height);
        is_seen[from] = true;
        shown.push_back(static_cast<int>(from));
      }
      // A recording may start in the middle of a group of frames.
      const bool is_early = shown.empty() && !packets_[0].is_key && !has_ended;
      if (status != AVERROR(EAGAIN) && status != AVERROR_EOF && !is_early) {
        fail_data("expected a whole video, got one that is damaged at packet {} ({})", number,
                  explain(status));
      }
    }
    return shown;
  }

  void number_frames() {
    index_.frame_of_packet.assign(packets_.size(), VideoIndex::kNotShown);
    for (int frame = 0; const int packet : shown_) index_.frame_of_packet[packet] = frame++;
  }

  void find_keys() {
    for (int packet = 1; packet < packet_count(); ++packet) {
      const int frame = index_.frame_of_packet[packet];
      if (packets_[packet].is_key && frame >= index_.keys.back().first_frame) {
        index_.keys.push_back({packets_[packet].mark, packet, frame});
      }
    }
    index_.keys.shrink_to_fit();
  }

  void measure_reordering() {
    const std::span<const int> frames = index_.frame_of_packet;
    for (size_t packet = 0; packet < frames.size(); ++packet) {
      if (frames[packet] == VideoIndex::kNotShown) continue;
      const auto before = frames.first(packet).last(std::min<size_t>(packet, 4 * kDeepestReorder));
      const auto later = std::ranges::count_if(before, [&](int f) { return f > frames[packet]; });
      index_.reorder_depth =
          std::clamp(static_cast<int>(later), index_.reorder_depth, kDeepestReorder);
    }
  }

  void time_frames() {
    const AVRational period = av_inv_q(demuxer_.frame_rate());
    std::vector<int64_t> ticks(shown_.size());
    const auto take = [&](int64_t video::PacketMark::* time) {
      std::ranges::transform(shown_, ticks.begin(), [&](int p) { return packets_[p].mark.*time; });
      std::ranges::sort(ticks);
      return ticks[0] != AV_NOPTS_VALUE;
    };
    AVRational tick = demuxer_.stream().time_base;
    if (!take(&video::PacketMark::shown_at) && !take(&video::PacketMark::decoded_at)) {
      for (int64_t frame = 0; int64_t& time : ticks) time = frame++;
      tick = period;
    }
    index_.times = video::FrameTimes(ticks, tick.num, tick.den, av_q2d(period));
  }

  Demuxer& demuxer_;
  std::vector<Packet> packets_;
  std::vector<int> shown_;  // Each frame's packet.
  VideoIndex index_;
};

}  // namespace

VideoIndex scan_video(Demuxer& demuxer) { return Scanner(demuxer).scan(); }

}  // namespace feedline::ffmpeg
