#include "support/jpeg_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
#include <random>

// These need <cstdio> first.
#include <jerror.h>
#include <jpeglib.h>

namespace feedline::jpeg::testing {
namespace {

int sample(const Recipe& recipe, int x, int y, int channel, uint32_t random) {
  switch (recipe.content) {
    case Content::photo: {
      const int grain = 1 << (x / 23 + y / 17 + recipe.seed) % 8;
      const int ramp = std::abs((x * (2 + channel) + y * (5 - 2 * channel)) % 600 - 300) - 20;
      return ramp + static_cast<int>(random % grain) - grain / 2;
    }
    case Content::noise:
      return static_cast<int>(random % 2 * 255);
    case Content::flat:
      return static_cast<int>((recipe.seed * 37 + channel * 90) % 256);
    case Content::page: {
      const bool in_text = y % 300 > 260 && x > recipe.width / 8 && x < recipe.width * 3 / 4;
      return in_text && (x * x / 7 + y * 3) % 11 < 3 ? 0 : 255;
    }
    case Content::stripes:
      return x % 40 * 6;
  }
  return 0;
}

struct Errors : jpeg_error_mgr {
  std::jmp_buf escape;
};

[[noreturn]] void escape(j_common_ptr codec) {
  std::longjmp(static_cast<Errors*>(codec->err)->escape, 1);
}

bool read_image(jpeg_decompress_struct& codec, Errors& errors, ImageType type, Image& image) {
  if (setjmp(errors.escape) != 0) return false;
  jpeg_read_header(&codec, TRUE);
  if (type != ImageType::any) {
    codec.out_color_space = type == ImageType::gray  ? JCS_GRAYSCALE
                            : type == ImageType::bgr ? JCS_EXT_BGR
                                                     : JCS_RGB;
  }
  jpeg_start_decompress(&codec);
  image.width = static_cast<int>(codec.output_width);
  image.channels = codec.output_components;
  const size_t pitch = size_t{codec.output_width} * image.channels;
  image.pixels.resize(pitch * codec.output_height);
  while (codec.output_scanline < codec.output_height) {
    JSAMPROW row = &image.pixels[pitch * codec.output_scanline];
    jpeg_read_scanlines(&codec, &row, 1);
  }
  jpeg_finish_decompress(&codec);
  return true;
}

}  // namespace

std::string Recipe::describe() const {
  std::string factors;
  for (const int factor : sampling) factors += fmt::format(" {:x}", factor);
  return fmt::format("{}x{} sampling{} content {} quality {} restarts {} optimized {} rgb {}",
                     width, height, factors, static_cast<int>(content), quality, restart_interval,
                     optimized, stored_as_rgb);
}

File encode(const Recipe& recipe) {
  jpeg_compress_struct codec;
  jpeg_error_mgr errors;
  codec.err = jpeg_std_error(&errors);
  errors.output_message = [](j_common_ptr) {};
  jpeg_create_compress(&codec);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&codec, &bytes, &size);
  const int channels = static_cast<int>(recipe.sampling.size());
  codec.image_width = recipe.width;
  codec.image_height = recipe.height;
  codec.input_components = channels;
  codec.in_color_space = channels == 1 ? JCS_GRAYSCALE : JCS_RGB;
  jpeg_set_defaults(&codec);
  if (recipe.stored_as_rgb && channels == 3) jpeg_set_colorspace(&codec, JCS_RGB);
  jpeg_set_quality(&codec, recipe.quality, FALSE);
  for (int i = 0; i < channels; ++i) {
    jpeg_component_info& component = codec.comp_info[i];
    component.h_samp_factor = recipe.sampling[i] >> 4;
    component.v_samp_factor = recipe.sampling[i] & 15;
    component.dc_tbl_no = component.ac_tbl_no = recipe.huffman_slots.at(i);
  }
  codec.restart_interval = recipe.restart_interval;
  codec.optimize_coding = recipe.optimized;
  if (recipe.progressive) jpeg_simple_progression(&codec);
  jpeg_start_compress(&codec, TRUE);
  std::minstd_rand random(recipe.seed);
  std::vector<uint8_t> line(recipe.width * channels);
  for (int y = 0; y < recipe.height; ++y) {
    for (int x = 0; x < recipe.width; ++x) {
      for (int c = 0; c < channels; ++c) {
        line[x * channels + c] = std::clamp(sample(recipe, x, y, c, random() >> 8), 0, 255);
      }
    }
    JSAMPROW row = line.data();
    jpeg_write_scanlines(&codec, &row, 1);
  }
  jpeg_finish_compress(&codec);
  jpeg_destroy_compress(&codec);
  File file(bytes, bytes + size);
  std::free(bytes);
  return file;
}

std::optional<Image> decode_with_libjpeg(const File& file, ImageType type) {
  jpeg_decompress_struct codec;
  Errors errors;
  codec.err = jpeg_std_error(&errors);
  errors.error_exit = escape;
  errors.emit_message = [](j_common_ptr common, int) {
    if (common->err->msg_code == JWRN_JPEG_EOF) escape(common);
  };
  jpeg_create_decompress(&codec);
  jpeg_mem_src(&codec, file.data(), file.size());
  Image image;
  const bool decoded = read_image(codec, errors, type, image);
  jpeg_destroy_decompress(&codec);
  return decoded ? std::optional(std::move(image)) : std::nullopt;
}

}  // namespace feedline::jpeg::testing
