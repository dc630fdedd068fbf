#include "codecs/recolor.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <type_traits>
#include <vector>

#include "codecs/color.h"
#include "core/convert.h"
#include "core/dispatch.h"

namespace feedline {
namespace {

int own_channels(ColorModel model) {
  if (model == ColorModel::gray || model == ColorModel::indexed) return 1;
  return model == ColorModel::cmyk ? 4 : 3;
}

bool is_verbatim(const Recoloring& how) {
  if (how.in_channels != how.out_channels) return false;
  switch (how.model) {
    case ColorModel::gray:
      return how.type == ImageType::any || how.type == ImageType::gray;
    case ColorModel::rgb:
      return how.type == ImageType::any || how.type == ImageType::rgb;
    case ColorModel::bgr:
      return how.type == ImageType::bgr;
    case ColorModel::cmyk:
      return how.type == ImageType::any;
    default:
      return false;
  }
}

// 8-bit pixels have Pillow's integer arithmetic, and all others are taken as doubles.
uint8_t through_inks(uint8_t ink, uint8_t black, uint8_t white) {
  return ((white - ink) * (white - black) + 127) / 255;
}

double through_inks(double ink, double black, double white) {
  return (white - ink) * (white - black) / white;
}

uint8_t luma(const std::array<uint8_t, 4>& c) { return luma_of(c[0], c[1], c[2]); }

double luma(const std::array<double, 4>& c) {
  return c[1] + 0.299 * (c[0] - c[1]) + 0.114 * (c[2] - c[1]);
}

void write_ycbcr(const std::array<uint8_t, 4>& c, uint8_t, uint8_t* out) {
  std::copy_n(c.data(), 3, out);
  rgb_to_studio_ycbcr(out, 1);
}

void write_ycbcr(const std::array<double, 4>& c, double white, double* out) {
  const double y = luma(c);
  out[0] = (16 * white + 219 * y) / 255;
  out[1] = (128 * white + 224 / 1.772 * (c[2] - y)) / 255;
  out[2] = (128 * white + 224 / 1.402 * (c[0] - y)) / 255;
}

template <class T>
std::array<T, 4> read_rgba(const Recoloring& how, const T* in, T white) {
  switch (how.model) {
    case ColorModel::gray:
      return {in[0], in[0], in[0], white};
    case ColorModel::rgb:
      return {in[0], in[1], in[2], white};
    case ColorModel::bgr:
      return {in[2], in[1], in[0], white};
    case ColorModel::cmyk:
      return {through_inks(in[0], in[3], white), through_inks(in[1], in[3], white),
              through_inks(in[2], in[3], white), white};
    default:
      const auto& [red, green, blue, alpha] = how.palette->colors[static_cast<uint8_t>(in[0])];
      return {T(red), T(green), T(blue), T(alpha)};
  }
}

template <class T>
void recolor_each(const Recoloring how, const T* in, size_t count, T white, T* out) {
  const int alpha_in = own_channels(how.model);
  const int alpha_out = how.out_channels < 3 ? 1 : 3;
  for (size_t i = 0; i < count; ++i, in += how.in_channels, out += how.out_channels) {
    std::array<T, 4> color = read_rgba(how, in, white);
    if (alpha_out == 1) {
      out[0] = luma(color);
    } else if (how.type == ImageType::ycbcr) {
      write_ycbcr(color, white, out);
    } else {
      if (how.type == ImageType::bgr) std::swap(color[0], color[2]);
      std::copy_n(color.data(), 3, out);
    }
    if (how.out_channels > alpha_out) {
      out[alpha_out] = how.in_channels > alpha_in ? in[alpha_in] : color[3];
    }
  }
}

// Moves a word for each pixel, and so must leave the last to `recolor_each`.
void words_to_rgb(const Recoloring& how, const uint8_t* in, size_t count, uint8_t* out) {
  const auto each = [&, stride = how.in_channels](auto word_of) {
    for (size_t i = 0; i < count; ++i) {
      const uint32_t word = word_of(in + i * stride);
      std::memcpy(out + 3 * i, &word, sizeof(word));
    }
  };
  const auto load = [](const uint8_t* bytes) {
    uint32_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    return word;
  };
  if (how.model == ColorModel::gray) {
    each([](const uint8_t* pixel) { return *pixel * 0x010101U; });
  } else if (how.model == ColorModel::indexed) {
    each([&, colors = how.palette->colors.data()](const uint8_t* pixel) {
      return load(colors[*pixel].data());
    });
  } else if (how.model == ColorModel::bgr) {
    each([&](const uint8_t* pixel) { return __builtin_bswap32(load(pixel)) >> 8; });
  } else {
    each(load);
  }
}

void recolor_bytes(const Recoloring& how, const uint8_t* in, size_t count, uint8_t* out) {
  size_t done = 0;
  if (how.out_channels == 3 && how.model != ColorModel::cmyk) {
    done = count - 1;
    words_to_rgb(how, in, done, out);
    if (how.type == ImageType::bgr) rgb_to_bgr(out, done);
    if (how.type == ImageType::ycbcr) rgb_to_studio_ycbcr(out, done);
  }
  recolor_each<uint8_t>(how, in + done * how.in_channels, count - done, 255, out + 3 * done);
}

void recolor_as_doubles(const Recoloring& how, const uint8_t* in, size_t count, uint8_t* out) {
  std::vector<double> from(count * how.in_channels), to(count * how.out_channels);
  dispatch(how.dtype, [&]<class T>(std::type_identity<T>) {
    std::transform(reinterpret_cast<const T*>(in), reinterpret_cast<const T*>(in) + from.size(),
                   from.begin(), [](T sample) { return convert<double>(sample); });
  });
  recolor_each(how, from.data(), count, full_scale(how.dtype), to.data());
  dispatch(how.dtype, [&]<class T>(std::type_identity<T>) {
    std::ranges::transform(to, reinterpret_cast<T*>(out), [](double v) { return convert<T>(v); });
  });
}

}  // namespace

Palette Palette::gray_ramp(int count) {
  Palette palette;
  for (int i = 0; i < count; ++i) std::fill_n(palette.colors[i].data(), 3, i * 255 / (count - 1));
  return palette;
}

double full_scale(DType dtype) {
  return dispatch(dtype, []<class T>(std::type_identity<T>) -> double {
    if constexpr (std::is_integral_v<T>) return static_cast<double>(std::numeric_limits<T>::max());
    return 1;
  });
}

void recolor(const Recoloring& how, const uint8_t* in, size_t count, uint8_t* out) {
  if (is_verbatim(how)) {
    std::memcpy(out, in, count * how.in_channels * size_of(how.dtype));
  } else if (how.dtype == DType::uint8) {
    recolor_bytes(how, in, count, out);
  } else {
    recolor_as_doubles(how, in, count, out);
  }
}

}  // namespace feedline
