// Exact seeking. Frames are known by the packets that they came from, never by guessing from times.
#include <algorithm>
#include <climits>

#include "core/fail.h"
#include "core/module.h"
#include "modules/ffmpeg/decoder.h"
#include "modules/ffmpeg/pictures.h"
#include "modules/ffmpeg/scan.h"

namespace feedline::ffmpeg {
namespace {

using video::VideoIndex;

class Stream final : public video::VideoStream {
 public:
  Stream(video::VideoBytes bytes, std::optional<int> gpu) : demuxer_(std::move(bytes)), gpu_(gpu) {}
  ~Stream() override {
    const Quiet quiet;
    decoder_.reset();
  }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  VideoIndex scan() override {
    const Quiet quiet;
    return scan_video(demuxer_);
  }

  void decode(const VideoIndex& index, std::span<const int> frames, const Visit& visit) override {
    const Quiet quiet;
    for (; !frames.empty(); frames = frames.subspan(1)) {
      reach(index, frames);
      visit(frames[0],
            pictures_.make(decoder_->frame(), index.width, index.height, decoder_->gpu_stream()));
    }
  }

  void take_decoder(VideoStream& other) override {
    auto& donor = static_cast<Stream&>(other);
    // One that left the GPU may have done so for a fault of its own file.
    if (!donor.decoder_ || donor.gpu_ != gpu_) return;
    decoder_ = std::move(donor.decoder_);
    decoder_->restore_headers();
  }

  std::optional<int> distance_to(const VideoIndex& index, int frame) const override {
    if (frame < next_frame_ || index.keys[index.key_of(frame)].number > demuxer_.next_number()) {
      return std::nullopt;
    }
    return frame - next_frame_;
  }

 private:
  enum class Outcome : int8_t { found, missing, damaged };

  // Leaves the first of the wanted frames in the decoder.
  void reach(const VideoIndex& index, std::span<const int> wanted) {
    if (distance_to(index, wanted[0]) && advance(index, wanted) == Outcome::found) return;
    // A packet may be marked as a key wrongly, or lack headers that an earlier one has.
    for (int key = index.key_of(wanted[0]), back = 1;;) {
      start_at(index, key);
      const Outcome outcome = advance(index, wanted);
      if (outcome == Outcome::found) return;
      if (decoder_->tries_gpu()) {  // The CPU has the last word.
        gpu_.reset();
        decoder_.reset();
        continue;
      }
      if (key == 0 || (outcome == Outcome::damaged && next_frame_ > first_frame_)) {
        fail_data("expected frame {} of a whole video, got a damaged stream ({})", wanted[0],
                  explain(AVERROR_INVALIDDATA));
      }
      key = std::max(0, key - back);
      back *= 2;
    }
  }

  void start_at(const VideoIndex& index, int key) {
    demuxer_.seek(index, key);
    if (decoder_) {
      decoder_->reset();
    } else {
      decoder_ = std::make_unique<Decoder>(*demuxer_.stream().codecpar, index.reorder_depth, gpu_);
    }
    next_frame_ = first_frame_ = index.keys[key].first_frame;
  }

  Outcome advance(const VideoIndex& index, std::span<const int> wanted) {
    while (true) {
      const int status = decoder_->receive();
      if (status == AVERROR_EOF) return Outcome::missing;
      if (status < 0) {
        if (status != AVERROR(EAGAIN) || !feed(index, wanted)) return Outcome::damaged;
        continue;
      }
      const int frame = frame_of(index, decoder_->frame_packet());
      if (frame < next_frame_) continue;
      if (decoder_->is_frame_damaged()) return Outcome::damaged;
      next_frame_ = frame + 1;
      if (frame < wanted[0]) continue;
      const bool is_usable = PictureMaker::takes(decoder_->frame(), index.width, index.height);
      return frame == wanted[0] && is_usable ? Outcome::found : Outcome::missing;
    }
  }

  bool feed(const VideoIndex& index, std::span<const int> wanted) {
    const int number = demuxer_.next_number();
    if (number >= std::ssize(index.frame_of_packet)) return decoder_->send_end() >= 0;
    AVPacket* packet = demuxer_.next();
    if (packet == nullptr) fail_data("expected the video that was indexed, got a shorter one");
    const int frame = index.frame_of_packet[number];
    // Frames after the last wanted one are kept, for a clip that goes on from here.
    const bool may_skip = index.can_skip_frames && frame < wanted.back() &&
                          !std::ranges::binary_search(wanted, frame);
    // The frames of an open group that are shown before its key frame lack their references.
    return decoder_->send(*packet, number, may_skip) >= 0 || frame < first_frame_;
  }

  static int frame_of(const VideoIndex& index, int64_t packet) {
    const bool is_known = packet >= 0 && packet < std::ssize(index.frame_of_packet);
    return is_known ? index.frame_of_packet[packet] : VideoIndex::kNotShown;
  }

  Demuxer demuxer_;
  std::optional<int> gpu_;
  std::unique_ptr<Decoder> decoder_;
  PictureMaker pictures_;
  int first_frame_ = 0;       // Since the last seek.
  int next_frame_ = INT_MAX;  // Until there has been one.
};

class Library final : public video::VideoLibrary {
 public:
  std::unique_ptr<video::VideoStream> open(video::VideoBytes bytes,
                                           std::optional<int> gpu) const override {
    const Quiet quiet;
    return std::make_unique<Stream>(std::move(bytes), gpu);
  }
};

}  // namespace
}  // namespace feedline::ffmpeg

FEEDLINE_MODULE(feedline::video::VideoLibrary, feedline::ffmpeg::Library);
