// The GPU's Fourier transform, of any size: Stockham's passes between two buffers. All threads
// finish a stage before any starts the next. A real frame of even size is packed into half as many
// complex numbers.
#pragma once

#include <cmath>

#include "core/unroll.h"
#include "kernels/signal/spectrum.h"

namespace feedline::dsp {

FEEDLINE_HD Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
FEEDLINE_HD Complex operator-(Complex a, Complex b) { return {a.re - b.re, a.im - b.im}; }
FEEDLINE_HD Complex operator*(float a, Complex b) { return {a * b.re, a * b.im}; }
FEEDLINE_HD Complex operator*(Complex a, Complex b) {
  return {std::fma(a.re, b.re, -a.im * b.im), std::fma(a.re, b.im, a.im * b.re)};
}
/// Times -i.
FEEDLINE_HD Complex turned(Complex a) { return {a.im, -a.re}; }

struct FftShape {
  static constexpr int kMostPasses = 18;

  explicit FftShape(int points) : points(points), size(points % 2 == 0 ? points / 2 : points) {
    int rest = size;
    const auto take = [&](int radix) {
      for (; rest % radix == 0; rest /= radix) radices[passes++] = radix;
    };
    take(4);
    for (int radix = 2; radix * radix <= rest; ++radix) take(radix);
    if (rest > 1) take(rest);
  }

  /// Odd, so that neighbouring frames lie in different banks of shared memory.
  FEEDLINE_HD int pitch() const { return size | 1; }

  int points;
  int size;  ///< Of the complex transform.
  int passes = 0;
  int radices[kMostPasses] = {};
};

template <int kRadix>
FEEDLINE_HD void butterfly(Complex (&v)[kRadix]) {
  if constexpr (kRadix == 2) {
    const Complex difference = v[0] - v[1];
    v[0] = v[0] + v[1];
    v[1] = difference;
  } else if constexpr (kRadix == 3) {
    const Complex sum = v[1] + v[2], middle = v[0] - 0.5F * sum;
    const Complex side = 0.8660254038F * turned(v[1] - v[2]);
    v[0] = v[0] + sum;
    v[1] = middle + side;
    v[2] = middle - side;
  } else if constexpr (kRadix == 4) {
    const Complex even = v[0] + v[2], odd = v[1] + v[3];
    const Complex middle = v[0] - v[2], side = turned(v[1] - v[3]);
    v[0] = even + odd;
    v[1] = middle + side;
    v[2] = even - odd;
    v[3] = middle - side;
  } else {
    constexpr float kCos1 = 0.3090169944F, kCos2 = -0.8090169944F;
    constexpr float kSin1 = 0.9510565163F, kSin2 = 0.5877852523F;
    const Complex sum1 = v[1] + v[4], sum2 = v[2] + v[3];
    const Complex turn1 = turned(v[1] - v[4]), turn2 = turned(v[2] - v[3]);
    const Complex middle1 = v[0] + kCos1 * sum1 + kCos2 * sum2;
    const Complex middle2 = v[0] + kCos2 * sum1 + kCos1 * sum2;
    const Complex side1 = kSin1 * turn1 + kSin2 * turn2, side2 = kSin2 * turn1 - kSin1 * turn2;
    v[0] = v[0] + sum1 + sum2;
    v[1] = middle1 + side1;
    v[2] = middle2 + side2;
    v[3] = middle2 - side2;
    v[4] = middle1 - side1;
  }
}

/// One thread's part in the transforms of some frames of a job.
struct FftWorker {
  const SpectrumJob& job;
  const FftShape& shape;
  const Complex* roots;
  int64_t first_frame;
  int frames;
  int thread, threads;

  FEEDLINE_HD void load(Complex* to) const {
    for_each(frames, shape.size, [&](int frame, int i) {
      const int64_t at = first_frame + frame;
      to[frame * shape.pitch() + i] =
          is_packed() ? Complex{job.windowed(at, 2 * i), job.windowed(at, 2 * i + 1)}
                      : Complex{job.windowed(at, i), 0};
    });
  }

  /// Joins transforms of size `done`, `radix` at a time.
  FEEDLINE_HD void pass(int radix, int done, const Complex* from, Complex* to) const {
    switch (radix) {
      case 2:
        return small_pass<2>(done, from, to);
      case 3:
        return small_pass<3>(done, from, to);
      case 4:
        return small_pass<4>(done, from, to);
      case 5:
        return small_pass<5>(done, from, to);
      default:
        return prime_pass(radix, done, from, to);
    }
  }

  FEEDLINE_HD void store(const Complex* from) const {
    const auto store_bin = [&](int frame, int bin) {
      const Complex value = unpacked(from + frame * shape.pitch(), bin);
      const float power = value.re * value.re + value.im * value.im;
      job.to[(first_frame + frame) * job.to_frame_stride + bin * job.to_bin_stride] =
          job.is_squared ? power : std::sqrt(power);
    };
    // Neighbouring threads write neighbouring addresses.
    const int bins = shape.points / 2 + 1;
    if (job.to_bin_stride == 1) return for_each(frames, bins, store_bin);
    for_each(bins, frames, [&](int bin, int frame) { store_bin(frame, bin); });
  }

 private:
  FEEDLINE_HD bool is_packed() const { return shape.size != shape.points; }

  template <class Body>
  FEEDLINE_HD void for_each(int rows, int columns, const Body& body) const {
    const int row_step = threads / columns, column_step = threads % columns;
    for (int row = thread / columns, column = thread % columns; row < rows; row += row_step) {
      body(row, column);
      column += column_step;
      if (column >= columns) {
        column -= columns;
        ++row;
      }
    }
  }

  template <int kRadix>
  FEEDLINE_HD void small_pass(int done, const Complex* from, Complex* to) const {
    const int count = shape.size / kRadix, root_step = shape.points / (done * kRadix);
    for_each(frames, count, [&](int frame, int i) {
      const int start = frame * shape.pitch(), within = i % done;
      Complex values[kRadix];
      values[0] = from[start + i];
      FEEDLINE_UNROLL
      for (int r = 1; r < kRadix; ++r) {
        values[r] = from[start + i + r * count] * roots[r * within * root_step];
      }
      butterfly(values);
      FEEDLINE_UNROLL
      for (int r = 0; r < kRadix; ++r) {
        to[start + (i - within) * kRadix + within + r * done] = values[r];
      }
    });
  }

  FEEDLINE_HD void prime_pass(int radix, int done, const Complex* from, Complex* to) const {
    const int count = shape.size / radix, joined = done * radix;
    for_each(frames, shape.size, [&](int frame, int i) {
      const Complex* in = from + frame * shape.pitch() + i / joined * done + i % done;
      const int root_step = i % joined * (shape.points / joined);
      double re = 0, im = 0;
      for (int r = 0, root = 0; r < radix; ++r) {
        const Complex term = in[r * count] * roots[root];
        re += term.re;
        im += term.im;
        root += root_step;
        if (root >= shape.points) root -= shape.points;
      }
      to[frame * shape.pitch() + i] = {static_cast<float>(re), static_cast<float>(im)};
    });
  }

  FEEDLINE_HD Complex unpacked(const Complex* frame, int bin) const {
    if (!is_packed()) return frame[bin];
    const Complex value = frame[bin == shape.size ? 0 : bin];
    Complex mirrored = frame[bin == 0 ? 0 : shape.size - bin];
    mirrored.im = -mirrored.im;
    return 0.5F * (value + mirrored + roots[bin] * turned(value - mirrored));
  }
};

}  // namespace feedline::dsp
