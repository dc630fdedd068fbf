#include "pictures.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

// Needs <cstdio> first.
#include <jpeglib.h>

#include "feedline/error.h"

namespace feedline::test {

Buffer Picture::crop(Window window) const {
  Buffer part;
  for (int y = window.y; y < window.y + window.height; ++y) {
    const uint8_t* row = &pixels[(y * width + window.x) * channels];
    part.insert(part.end(), row, row + window.width * channels);
  }
  return part;
}

Picture make_picture(int width, int height, int channels, Content content, Random& random) {
  Picture picture{width, height, channels, Buffer(width * height * channels)};
  const int phase = random() % 256;
  uint8_t* out = picture.pixels.data();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int kind =
          content == Content::mixed ? (x / 21 + y / 13 + phase) % 4 : static_cast<int>(content);
      for (int c = 0; c < channels; ++c) {
        const int values[] = {phase + 70 * c, phase + x * (c + 1) + y * (3 - c),
                              kind == 2 ? static_cast<int>(random() % 256) : 0,
                              (x / (c + 1) + y / 3) % 2 * 255};
        *out++ = values[kind];
      }
    }
  }
  return picture;
}

Window random_window(int width, int height, Random& random) {
  const auto pick = [&](int extent, int& start, int& length) {
    length = between(random, 1, random() % 3 == 0 ? std::min(extent, 3) : extent);
    const int starts[] = {0, extent - length, between(random, 0, extent - length)};
    start = starts[std::min<int>(random() % 5, 2)];
  };
  Window window;
  pick(width, window.x, window.width);
  pick(height, window.y, window.height);
  return window;
}

Buffer encode_jpeg(const Picture& picture, const JpegOptions& options) {
  jpeg_compress_struct info{};
  jpeg_error_mgr errors{};
  info.err = jpeg_std_error(&errors);
  errors.emit_message = [](j_common_ptr, int) {};
  jpeg_create_compress(&info);
  uint8_t* memory = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&info, &memory, &size);
  info.image_width = picture.width;
  info.image_height = picture.height;
  info.input_components = picture.channels;
  info.in_color_space = picture.channels == 1   ? JCS_GRAYSCALE
                        : picture.channels == 3 ? JCS_RGB
                                                : JCS_CMYK;
  jpeg_set_defaults(&info);
  if (!options.transform_colors) {
    jpeg_set_colorspace(&info, info.in_color_space);
  } else if (picture.channels == 4) {
    jpeg_set_colorspace(&info, JCS_YCCK);
  }
  jpeg_set_quality(&info, options.quality, FALSE);
  info.comp_info[0].h_samp_factor = options.luma_across;
  info.comp_info[0].v_samp_factor = options.luma_down;
  for (int c = 1; c < picture.channels; ++c) {
    info.comp_info[c].h_samp_factor = info.comp_info[c].v_samp_factor = 1;
    if (options.shared_tables) info.comp_info[c].dc_tbl_no = info.comp_info[c].ac_tbl_no = 0;
  }
  info.restart_interval = options.restart_interval;
  info.optimize_coding = options.own_tables;
  info.arith_code = options.arithmetic;
  if (options.progressive) jpeg_simple_progression(&info);
  jpeg_start_compress(&info, TRUE);
  for (int y = 0; y < picture.height; ++y) {
    auto* row = const_cast<uint8_t*>(&picture.pixels[y * picture.width * picture.channels]);
    jpeg_write_scanlines(&info, &row, 1);
  }
  jpeg_finish_compress(&info);
  jpeg_destroy_compress(&info);
  Buffer file(memory, memory + size);
  std::free(memory);
  return file;
}

Picture decode_whole_jpeg(const Buffer& file, int channels) {
  jpeg_decompress_struct info{};
  jpeg_error_mgr errors{};
  info.err = jpeg_std_error(&errors);
  errors.emit_message = [](j_common_ptr, int) {};
  jpeg_create_decompress(&info);
  jpeg_mem_src(&info, file.data(), file.size());
  jpeg_read_header(&info, TRUE);
  info.out_color_space = channels == 1 ? JCS_GRAYSCALE : channels == 3 ? JCS_RGB : JCS_CMYK;
  jpeg_start_decompress(&info);
  Picture picture{static_cast<int>(info.output_width), static_cast<int>(info.output_height),
                  channels, Buffer(size_t{info.output_width} * info.output_height * channels)};
  for (int y = 0; y < picture.height; ++y) {
    uint8_t* row = &picture.pixels[y * picture.width * channels];
    jpeg_read_scanlines(&info, &row, 1);
  }
  jpeg_destroy_decompress(&info);
  return picture;
}

size_t find_marker(const Buffer& file, int marker) {
  const uint8_t pattern[] = {0xFF, static_cast<uint8_t>(marker)};
  return std::ranges::search(file, pattern).begin() - file.begin();
}

Buffer decode(const Buffer& file, Window window, ImageType type) {
  const ImageInfo info = probe_image(file);
  Buffer pixels(window.width * window.height * decoded_channels(info, {type}));
  decode_image(file, info, window, {type}, pixels.data());
  return pixels;
}

std::string failure(const Buffer& file, Window window) {
  try {
    decode(file, window);
    return {};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::bad_data) throw;
    return error.what();
  }
}

}  // namespace feedline::test
