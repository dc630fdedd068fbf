#include "modules/tiff/directory.h"

#include <algorithm>

namespace feedline::tiff {
namespace {

DType dtype_of(int format, int bits) {
  struct Kind {
    int format, bits;
    DType dtype;
  };
  constexpr Kind kKinds[] = {
      {SAMPLEFORMAT_UINT, 32, DType::uint32},    {SAMPLEFORMAT_UINT, 64, DType::uint64},
      {SAMPLEFORMAT_INT, 8, DType::int8},        {SAMPLEFORMAT_INT, 16, DType::int16},
      {SAMPLEFORMAT_INT, 32, DType::int32},      {SAMPLEFORMAT_INT, 64, DType::int64},
      {SAMPLEFORMAT_IEEEFP, 16, DType::float16}, {SAMPLEFORMAT_IEEEFP, 32, DType::float32},
      {SAMPLEFORMAT_IEEEFP, 64, DType::float64},
  };
  if (format == SAMPLEFORMAT_VOID) format = SAMPLEFORMAT_UINT;
  if (format == SAMPLEFORMAT_UINT && bits >= 1 && bits <= 16) {
    return bits <= 8 ? DType::uint8 : DType::uint16;
  }
  for (const Kind& kind : kKinds) {
    if (kind.format == format && kind.bits == bits) return kind.dtype;
  }
  fail_data("expected a TIFF sample type that we decode, got {} bits in format {}", bits, format);
}

// Returns the number of samples that make the colour, or 0 to leave the colours to libtiff.
int choose_model(const File& file, int compression, Directory& image) {
  const int photometric = file.field<uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
  if (compression == COMPRESSION_OJPEG && image.samples > 1) return 0;
  switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
      // Pillow inverts no wider samples. Of many bands, the first three serve as colours.
      if (image.samples < 3) {
        image.is_inverted = photometric == PHOTOMETRIC_MINISWHITE && image.bits <= 8;
        return 1;
      }
      image.model = ColorModel::rgb;
      return 3;
    case PHOTOMETRIC_PALETTE:
      image.model = ColorModel::indexed;
      return image.bits <= 8 &&
             dtype_of(file.field<uint16_t>(TIFFTAG_SAMPLEFORMAT), 8) == DType::uint8;
    case PHOTOMETRIC_YCBCR:
      if (image.samples == 1) return 1;
      if (compression != COMPRESSION_JPEG || image.is_planar) return 0;
      TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
      [[fallthrough]];
    case PHOTOMETRIC_RGB:
      image.model = ColorModel::rgb;
      return 3;
    case PHOTOMETRIC_SEPARATED:
      image.model = ColorModel::cmyk;
      return 4;
    default:
      return 0;
  }
}

void read_alpha(const File& file, int colors, Directory& image) {
  uint16_t count = 0;
  const uint16_t* kinds = nullptr;
  TIFFGetField(file.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  if (image.samples != colors + 1 || count != 1) return;
  // Many writers of RGBA leave the tag out, which libtiff reports as unspecified.
  if (kinds[0] == EXTRASAMPLE_UNSPECIFIED && image.model != ColorModel::rgb) return;
  image.info.transparency = Transparency::channel;
  image.is_premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA && image.model == ColorModel::rgb;
}

// Tiles may overhang the image, but must not multiply the memory and time that its size implies.
void read_block_size(const File& file, Directory& image) {
  const int64_t width = image.info.width, height = image.info.height;
  if (TIFFIsTiled(file.get()) != 0) {
    image.block_width = file.field<uint32_t>(TIFFTAG_TILEWIDTH);
    image.block_height = file.field<uint32_t>(TIFFTAG_TILELENGTH);
  } else {
    image.block_width = width;
    image.block_height = std::min<int64_t>(height, file.field<uint32_t>(TIFFTAG_ROWSPERSTRIP));
  }
  constexpr double kSpareSamples = 1 << 26;
  const auto samples_in = [&](int64_t across, int64_t down) {
    return static_cast<double>(across) * static_cast<double>(down) * image.samples;
  };
  if (std::min(image.block_width, image.block_height) < 1 ||
      samples_in(width + image.block_width, height + image.block_height) >
          9 * samples_in(width, height) + kSpareSamples) {
    fail_data("expected TIFF tiles or strips that suit the {}x{} image, got {}x{}", width, height,
              image.block_width, image.block_height);
  }
}

}  // namespace

Directory read_directory(const File& file) {
  Directory image{image_of_size(ImageFormat::tiff, file.field<uint32_t>(TIFFTAG_IMAGEWIDTH),
                                file.field<uint32_t>(TIFFTAG_IMAGELENGTH))};
  image.samples = file.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  image.bits = file.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  image.is_planar =
      image.samples > 1 && file.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const uint16_t compression = file.field<uint16_t>(TIFFTAG_COMPRESSION);
  if (TIFFIsCODECConfigured(compression) == 0) {
    fail_data("expected a TIFF compression that libtiff has, got number {}", compression);
  }
  read_block_size(file, image);

  const int colors = choose_model(file, compression, image);
  if (colors == 0) {
    char reason[1024] = {};
    if (TIFFRGBAImageOK(file.get(), reason) == 0) {
      fail_data("expected TIFF colours that we decode, got this fault: {}",
                std::string_view(reason));
    }
    image.needs_conversion = true;
    image.info.channels = 3;
    return image;
  }
  if (image.samples < colors) {
    fail_data("expected {} samples in a TIFF pixel, got {}", colors, image.samples);
  }
  image.info.dtype = dtype_of(file.field<uint16_t>(TIFFTAG_SAMPLEFORMAT), image.bits);
  read_alpha(file, colors, image);
  image.info.has_palette = image.model == ColorModel::indexed;
  image.info.channels = !image.info.has_palette                            ? image.samples
                        : image.info.transparency == Transparency::channel ? 4
                                                                           : 3;
  return image;
}

Palette read_palette(const File& file, int bits) {
  const uint16_t* map[3] = {};
  if (TIFFGetField(file.get(), TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]) == 0) {
    fail_data("expected a palette in the TIFF file, got none");
  }
  Palette palette;
  for (int i = 0; i < 1 << bits; ++i) {
    for (int channel = 0; channel < 3; ++channel) palette.colors[i][channel] = map[channel][i] >> 8;
  }
  return palette;
}

}  // namespace feedline::tiff
