// The first image of a TIFF file, through libtiff.
#include <algorithm>
#include <bit>
#include <cstring>
#include <limits>
#include <memory>
#include <vector>

#include "feedline/memory.h"
#include "modules/tiff/directory.h"

namespace feedline::tiff {
namespace {

uint32_t bits_at(const uint8_t* row, size_t first, int count) {
  const size_t end = first + count;
  const uint32_t bytes = big_endian({row + first / 8, row + (end + 7) / 8});
  return bytes >> (-end % 8) & ((1U << count) - 1);
}

template <class T>
void divide_by_alpha(uint8_t* row, size_t pixels) {
  constexpr uint32_t kWhite = std::numeric_limits<T>::max();
  T* pixel = reinterpret_cast<T*>(row);
  for (size_t i = 0; i < pixels; ++i, pixel += 4) {
    for (int c = 0; c < 3; ++c) {
      pixel[c] = pixel[3] == 0 ? 0 : std::min(kWhite, pixel[c] * kWhite / pixel[3]);
    }
  }
}

// Reads strips or tiles, and gives the canvas their rows with whole, interleaved samples.
class BlockReader {
 public:
  BlockReader(const File& file, const Directory& image, Canvas& canvas)
      : file_(file),
        image_(image),
        canvas_(canvas),
        planes_(image.is_planar ? image.samples : 1),
        stride_((image.block_width * image.samples / planes_ * image.bits + 7) / 8),
        plane_bytes_(stride_ * image.block_height),
        sample_bytes_(size_of(image.info.dtype)),
        block_(allocate(Memory::host, planes_ * plane_bytes_)) {
    const bool is_packed =
        image.samples == 1 && image.bits < 8 && std::has_single_bit(unsigned(image.bits));
    if (image.is_planar || (!is_packed && image.bits != 8 * sample_bytes_)) {
      repacked_.resize(image.block_width * image.samples * sample_bytes_);
    }
    if (image.info.has_palette) palette_ = read_palette(file, image.bits);
    canvas.start({image.model, image.samples, is_packed ? image.bits : 8 * sample_bytes_, false,
                  image.is_inverted, &palette_});
  }

  void read_all() {
    for (int64_t top = 0; top < image_.info.height; top += image_.block_height) {
      for (int64_t left = 0; left < image_.info.width; left += image_.block_width) {
        const int64_t wanted = std::min(image_.block_height, image_.info.height - top);
        int64_t rows = 0;
        for (int plane = 0; plane < planes_; ++plane) {
          rows = std::max(rows, read_block(left, top, plane, wanted));
        }
        for (int64_t row = 0; row < rows; ++row) put_row(left, top, row);
      }
    }
  }

 private:
  uint8_t* plane_at(int plane) const {
    return reinterpret_cast<uint8_t*>(block_.get()) + plane * plane_bytes_;
  }

  // Returns how many rows there are.
  int64_t read_block(uint32_t left, uint32_t top, int plane, int64_t rows) {
    TIFF* const tiff = file_.get();
    const bool is_tiled = TIFFIsTiled(tiff) != 0;
    const uint32_t number =
        is_tiled ? TIFFComputeTile(tiff, left, top, 0, plane) : TIFFComputeStrip(tiff, top, plane);
    const tmsize_t size = is_tiled ? plane_bytes_ : rows * stride_;
    std::memset(plane_at(plane), 0, size);  // Some of libtiff's decoders skip what is damaged.
    const auto read = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (read(tiff, number, plane_at(plane), size) == size) return rows;
    if (!canvas_.options().allow_truncated) file_.fail();
    std::memset(plane_at(plane), 0, size);
    return salvage_rows(number, plane, rows);
  }

  // libtiff gives nothing of a block that is cut short, but plain rows can be taken from the file.
  int64_t salvage_rows(uint32_t number, int plane, int64_t rows) {
    const uint64_t offset = TIFFGetStrileOffset(file_.get(), number);
    if (file_.field<uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_NONE ||
        file_.field<uint16_t>(TIFFTAG_FILLORDER) != FILLORDER_MSB2LSB ||
        offset >= file_.bytes().size()) {
      return 0;
    }
    const Bytes rest = file_.bytes().subspan(offset);
    rows = std::min(rows, std::ssize(rest) / stride_);
    uint8_t* const out = plane_at(plane);
    std::memcpy(out, rest.data(), rows * stride_);
    if (TIFFIsByteSwapped(file_.get()) != 0 && image_.bits == 8 * sample_bytes_) {
      for (int64_t i = 0; i < rows * stride_; i += sample_bytes_) {
        std::reverse(out + i, out + i + sample_bytes_);
      }
    }
    return rows;
  }

  // Samples of an odd size are stretched over the whole range of their type.
  void repack(const uint8_t* in, int plane) {
    const size_t count = image_.block_width * image_.samples / planes_;
    const size_t size = sample_bytes_, step = planes_ * size;
    uint8_t* const out = &repacked_[plane * size];
    if (image_.bits == 8 * sample_bytes_) {
      for (size_t byte = 0; byte < size; ++byte) {
        for (size_t i = 0; i < count; ++i) out[i * step + byte] = in[i * size + byte];
      }
      return;
    }
    const uint32_t largest = (1U << image_.bits) - 1;
    const uint32_t white = image_.info.has_palette ? largest : (1U << (8 * size)) - 1;
    for (size_t i = 0; i < count; ++i) {
      const uint32_t value =
          (bits_at(in, i * image_.bits, image_.bits) * white + largest / 2) / largest;
      std::memcpy(out + i * step, &value, size);
    }
  }

  void put_row(int64_t left, int64_t top, int64_t number) {
    uint8_t* row = plane_at(0) + number * stride_;
    if (!repacked_.empty()) {
      for (int plane = 0; plane < planes_; ++plane)
        repack(plane_at(plane) + number * stride_, plane);
      row = repacked_.data();
    }
    if (image_.is_premultiplied) {
      if (image_.info.dtype == DType::uint8) divide_by_alpha<uint8_t>(row, image_.block_width);
      if (image_.info.dtype == DType::uint16) divide_by_alpha<uint16_t>(row, image_.block_width);
    }
    canvas_.put_row(top + number, row, {left, 1, image_.block_width});
  }

  const File& file_;
  const Directory& image_;
  Canvas& canvas_;
  int planes_;
  int64_t stride_, plane_bytes_;
  int sample_bytes_;
  Buffer block_;
  std::vector<uint8_t> repacked_;
  Palette palette_;
};

void read_converted(const File& file, const Directory& image, Canvas& canvas) {
  TIFFRGBAImage converter{};
  char reason[1024] = {};
  if (TIFFRGBAImageBegin(&converter, file.get(), 1, reason) == 0) {
    fail_data("expected TIFF colours that we decode, got this fault: {}", std::string_view(reason));
  }
  const std::unique_ptr<TIFFRGBAImage, decltype(&TIFFRGBAImageEnd)> end(&converter,
                                                                        TIFFRGBAImageEnd);
  converter.req_orientation = converter.orientation;  // The rows stay as they are stored.
  const size_t width = image.info.width, height = image.info.height;
  std::vector<uint32_t> pixels(width * height);
  if (TIFFRGBAImageGet(&converter, pixels.data(), width, height) == 0 &&
      !canvas.options().allow_truncated) {
    file.fail();
  }
  canvas.start({ColorModel::rgb, 4});
  for (int y = 0; y < image.info.height; ++y) {
    canvas.put_row(y, reinterpret_cast<const uint8_t*>(&pixels[y * width]));
  }
}

class LibTiff final : public TiffCodec {
 public:
  ImageInfo probe(Bytes bytes) const override { return read_directory(File(bytes)).info; }

  void decode(Bytes bytes, Canvas& canvas) const override {
    const File file(bytes);
    const Directory image = read_directory(file);
    if (image.needs_conversion) return read_converted(file, image, canvas);
    BlockReader(file, image, canvas).read_all();
  }

  Orientation orientation(Bytes bytes) const override {
    return orientation_of_code(File(bytes).field<uint16_t>(TIFFTAG_ORIENTATION));
  }
};

}  // namespace

FEEDLINE_MODULE(TiffCodec, LibTiff);

}  // namespace feedline::tiff
