#include "codecs/jpeg/libjpeg_decoder.h"

#include <algorithm>
#include <csetjmp>
#include <cstdio>
#include <cstring>

// Needs <cstdio> first.
#include <jpeglib.h>
// Needs <jpeglib.h> first.
#include <jerror.h>

#include "codecs/bytes.h"
#include "codecs/color.h"
#include "core/fail.h"

namespace feedline::jpeg {
namespace {

// A scan can take ten bytes and still visit every block. Encoders write about ten.
constexpr int kMaxScans = 500;
// Pillow hands libjpeg a file in such pieces, and so do we. That decides how far libjpeg reads
// ahead, and so whether it misses an absent end marker, or meets a bad marker after the last row.
constexpr size_t kPieceSize = 65536;
constexpr int kFrameMarkers[] = {0xC0, 0xC1, 0xC2, 0xC9, 0xCA};

// libjpeg reports errors by a long jump, so no frame below `decode` may own anything.
class Decoder {
 public:
  explicit Decoder(std::span<const uint8_t> file) : file_(file) {
    info_.client_data = this;
    info_.err = jpeg_std_error(&errors_);
    errors_.error_exit = [](j_common_ptr info) {
      info->err->format_message(info, self(info).message_);
      std::longjmp(self(info).on_error_, 1);
    };
    errors_.emit_message = [](j_common_ptr, int) {};
    progress_.progress_monitor = [](j_common_ptr info) {
      if (self(info).info_.input_scan_number <= kMaxScans) return;
      std::snprintf(self(info).message_, JMSG_LENGTH_MAX, "more than %d scans", kMaxScans);
      std::longjmp(self(info).on_error_, 1);
    };
    source_.init_source = source_.term_source = [](j_decompress_ptr) {};
    source_.fill_input_buffer = [](j_decompress_ptr) -> boolean { return FALSE; };
    source_.skip_input_data = [](j_decompress_ptr info, long count) { self(info).skip(count); };
    source_.resync_to_restart = jpeg_resync_to_restart;
    source_.next_input_byte = file.data();
  }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() { jpeg_destroy_decompress(&info_); }

  void decode(Window window, int channels, uint8_t* pixels) {
    if (setjmp(on_error_) != 0) {
      if (errors_.msg_code == JERR_CANT_SUSPEND) fail_truncated();
      fail_data("expected a valid JPEG file, got this fault: {}", message_);
    }
    jpeg_create_decompress(&info_);
    info_.src = &source_;
    info_.progress = &progress_;
    start(window, channels);
    read_rows(window, channels, pixels);
  }

  bool has_reached_pixels() const {
    return info_.input_iMCU_row > 0 || info_.input_scan_number > 1;
  }

 private:
  template <class Info>
  static Decoder& self(Info* info) {
    return *static_cast<Decoder*>(info->client_data);
  }

  [[noreturn]] void fail_truncated() const { feedline::fail_truncated("JPEG", file_); }

  size_t position() const { return source_.next_input_byte - file_.data(); }

  void offer_until(size_t end) {
    offered_ = std::min(end, file_.size());
    source_.bytes_in_buffer = offered_ - position();
  }

  // For when libjpeg has suspended a call, which is then repeated.
  void offer_next_piece() {
    if (offered_ == file_.size()) fail_truncated();
    offer_until((offered_ / kPieceSize + 1) * kPieceSize);
  }

  // Beyond what was offered, this leaves nothing to read until the next piece.
  void skip(long count) {
    source_.next_input_byte += std::min<size_t>(std::max(count, 0L), file_.size() - position());
    offer_until(std::max(offered_, position()));
  }

  // Damaged entropy-coded data only raises warnings, so a scan that ends with the end-of-image
  // marker cannot fail, and its rows outside the window need not be read.
  bool scan_reaches_end_marker() const {
    const uint8_t* last = &file_.back();
    for (const uint8_t* byte = source_.next_input_byte; byte < last; ++byte) {
      byte = static_cast<const uint8_t*>(std::memchr(byte, 0xFF, last - byte));
      if (byte == nullptr) break;
      const int code = byte[1];
      if (code != 0 && code != 0xFF && (code & 0xF8) != JPEG_RST0) return code == JPEG_EOI;
    }
    return false;
  }

  void start(Window window, int channels) {
    for (int status; (status = jpeg_read_header(&info_, FALSE)) != JPEG_HEADER_OK;) {
      if (status == JPEG_SUSPENDED) offer_next_piece();
    }
    if (window.x + window.width > static_cast<int>(info_.image_width) ||
        window.y + window.height > static_cast<int>(info_.image_height)) {
      fail_data("expected one JPEG frame, got a second of another size");
    }
    info_.out_color_space = info_.num_components == 4 ? JCS_CMYK
                            : channels == 1           ? JCS_GRAYSCALE
                                                      : JCS_RGB;
    if (info_.arith_code) offer_until(file_.size());  // Its decoder cannot suspend.
    // With several scans, this reads the whole file.
    while (!jpeg_start_decompress(&info_)) offer_next_piece();
  }

  // Returns the first column that libjpeg will give. It treats the edges of a crop as the image's,
  // so the crop takes in what upsampling and the smoothing of unfinished progressions look at.
  int crop_around(Window window) {
    const int margin = info_.progressive_mode         ? 3 * DCTSIZE * info_.max_h_samp_factor
                       : info_.max_h_samp_factor == 1 ? 0
                                                      : 2 * info_.max_h_samp_factor;
    JDIMENSION left = std::max(window.x - margin, 0);
    JDIMENSION width = std::min<int>(window.x + window.width + margin, info_.output_width) - left;
    jpeg_crop_scanline(&info_, &left, &width);
    return left;
  }

  void read_rows(Window window, int channels, uint8_t* pixels) {
    const bool cannot_fail = jpeg_input_complete(&info_) || scan_reaches_end_marker();
    const int margin = window.x - crop_around(window);
    const int stored = info_.output_components;
    const bool direct = static_cast<int>(info_.output_width) == window.width && stored == channels;
    uint8_t* spare_row = *info_.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&info_),
                                                  JPOOL_IMAGE, info_.output_width * stored, 1);
    if (cannot_fail) offer_until(file_.size());  // Skipping cannot suspend.
    if (cannot_fail && window.y > 0) jpeg_skip_scanlines(&info_, window.y);
    while (static_cast<int>(info_.output_scanline) < window.y) read_row(spare_row);
    for (int y = 0; y < window.height; ++y, pixels += window.width * channels) {
      read_row(direct ? pixels : spare_row);
      if (direct) continue;
      uint8_t* first = spare_row + margin * stored;
      if (stored == 4) inverted_cmyk_to_rgb(first, window.width);
      convert_channels(first, stored, window.width, pixels, channels);
    }
    if (cannot_fail) return;
    while (info_.output_scanline < info_.output_height) read_row(spare_row);
    if (jpeg_finish_decompress(&info_)) return;
    // Version 3 refuses a second frame at its marker; version 2 waits for the whole segment.
    if (std::ranges::count(kFrameMarkers, info_.unread_marker) > 0) fail_truncated();
  }

  void read_row(uint8_t* row) {
    while (jpeg_read_scanlines(&info_, &row, 1) != 1) offer_next_piece();
  }

  std::span<const uint8_t> file_;
  size_t offered_ = 0;
  jpeg_decompress_struct info_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  jpeg_source_mgr source_{};
  std::jmp_buf on_error_;
  char message_[JMSG_LENGTH_MAX] = {};
};

}  // namespace

void decode_with_libjpeg(std::span<const uint8_t> file, Window window, int channels,
                         uint8_t* pixels, OnFault on_fault) {
  Decoder decoder(file);
  try {
    decoder.decode(window, channels, pixels);
  } catch (const Error&) {
    if (on_fault == OnFault::fail || !decoder.has_reached_pixels()) throw;
  }
}

}  // namespace feedline::jpeg
