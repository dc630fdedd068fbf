#include "copy_case.h"

#include <fmt/core.h>

#include <numeric>

#include "core/convert.h"
#include "core/dispatch.h"
#include "kernels/copy/unit.h"

namespace feedline {
namespace {

constexpr std::byte kBlank{0xa5};

// A long double holds every value of every type, so it shares no shortcut with the engine.
long double read(DType type, const std::byte* at) {
  return dispatch(type, [&]<class T>(std::type_identity<T>) {
    return convert<long double>(copy::load<T>(at));
  });
}

void write(DType type, long double value, std::byte* at) {
  dispatch(type, [&]<class T>(std::type_identity<T>) {
    if constexpr (std::is_same_v<T, bool>) {
      copy::store(at, std::round(value) != 0);
    } else if constexpr (std::is_integral_v<T>) {
      using Limits = std::numeric_limits<T>;
      const auto held = std::clamp<long double>(std::round(value), Limits::min(), Limits::max());
      copy::store(at, std::isnan(value) ? T{0} : static_cast<T>(held));
    } else {
      copy::store(at, convert<T>(value));
    }
  });
}

int64_t below(std::mt19937_64& random, int64_t bound) {
  return static_cast<int64_t>(random() % bound);
}

// Crops, pads, steps through, reverses and reorders a dense array. Returns the array's bytes.
int64_t choose_axes(std::mt19937_64& random, CopyCase& made) {
  CopyJob& job = made.shape;
  job.rank =
      static_cast<int>(below(random, 8) == 0 ? below(random, kMaxRank + 1) : 1 + below(random, 3));
  const int64_t long_axis = below(random, job.rank + 1), changes = 2 + below(random, 6);
  const auto sometimes = [&] { return below(random, changes) == 0; };
  const bool is_wide = job.rank <= 3 && below(random, 25) == 0;  // Enough to transpose in tiles.
  int64_t bytes = size_of(job.from_type);
  for (int i = job.rank - 1; i >= 0; --i) {
    const int64_t most = job.rank > 3     ? 2
                         : is_wide        ? (i < 2 ? 90 : 4)
                         : i == long_axis ? (sometimes() ? 1200 : 70)
                         : sometimes()    ? 18
                                          : 4;
    const int64_t size = 1 + below(random, most);
    const int64_t first = sometimes() ? below(random, size) : 0;
    const int64_t step = sometimes() ? 1 + below(random, 3) : 1;
    const int64_t count = below(random, 50) == 0 ? 0 : (size - first + step - 1) / step;
    CopyAxis& axis = job.axes[i] = {count, below(random, 30) == 0 ? 0 : step * bytes};
    made.source_offset += first * bytes;
    if (sometimes() && count > 0) {
      made.source_offset += (count - 1) * axis.stride;
      axis.stride = -axis.stride;
    }
    if (sometimes() && below(random, 2) == 0) {
      axis.begin = below(random, job.rank > 3 ? 2 : 20);
      axis.end = axis.begin + count;
      axis.extent = axis.end + below(random, 2);
    }
    bytes *= size;
  }
  if (is_wide || sometimes()) std::shuffle(job.axes, job.axes + job.rank, random);
  return bytes;
}

// Sometimes makes the output a box of a larger array. Returns that array's elements.
int64_t choose_gaps(std::mt19937_64& random, CopyJob& job) {
  const bool has_gaps = below(random, 3) == 0;
  int64_t count = 1;
  for (int i = job.rank - 1; i >= 0; --i) {
    if (has_gaps) job.axes[i].to_stride = count * size_of(job.to_type);
    if (has_gaps && i == job.rank - 1 && below(random, 4) == 0) {
      count = 2 + below(random, 18);
      job.axes[i].to_stride *= count;
    }
    count *= job.axes[i].extent + (has_gaps ? below(random, job.rank > 3 ? 2 : 4) : 0);
  }
  return count;
}

void choose_channels(std::mt19937_64& random, CopyCase& made) {
  int64_t channels = 1;
  if (made.shape.rank > 0) {
    CopyAxis& axis = made.shape.axes[below(random, made.shape.rank)];
    axis.is_channel = true;
    channels = axis.extent;
  }
  const auto count = [&] { return below(random, 3) == 0 ? below(random, 2) : channels; };
  const auto number = [&] { return static_cast<float>(below(random, 2000) - 500) / 7; };
  made.fill.resize(count());
  std::ranges::generate(made.fill, number);
  made.normalization.resize(below(random, 3) == 0 ? count() : 0);
  for (auto& channel : made.normalization) channel = {number(), number() / 100, number()};
}

void work_out(CopyCase& made, int64_t count) {
  const CopyJob& job = made.shape;
  const auto cut = [&](long double value) {
    return job.truncates && !is_floating(job.to_type) ? std::trunc(value) : value;
  };
  for (int64_t index = 0; index < count; ++index) {
    int64_t offset = made.source_offset, rest = index, channel = 0;
    int64_t place = 0, inner_bytes = size_of(job.to_type);
    bool inside = true;
    for (int i = job.rank - 1; i >= 0; --i) {
      const CopyAxis& axis = job.axes[i];
      const int64_t position = rest % axis.extent;
      rest /= axis.extent;
      inside &= position >= axis.begin && position < axis.end;
      offset += (position - axis.begin) * axis.stride;
      if (axis.is_channel) channel = position;
      place += position * (axis.to_stride != 0 ? axis.to_stride : inner_bytes);
      inner_bytes *= axis.extent;
    }
    std::byte* to = &made.expected[made.output_offset + place];
    if (!inside) {
      write(job.to_type, made.fill.empty() ? 0 : made.fill[channel % made.fill.size()], to);
    } else if (!made.normalization.empty()) {
      const auto value = static_cast<float>(read(job.from_type, &made.source[offset]));
      write(job.to_type,
            cut(normalize(value, made.normalization[channel % made.normalization.size()])), to);
    } else if (job.from_type == job.to_type) {
      std::memcpy(to, &made.source[offset], size_of(job.to_type));
    } else {
      write(job.to_type, cut(read(job.from_type, &made.source[offset])), to);
    }
  }
}

}  // namespace

CopyCase random_case(std::mt19937_64& random, bool whole_units) {
  CopyCase made;
  CopyJob& job = made.shape;
  const auto any_type = [&] { return kDTypes[below(random, std::ssize(kDTypes))]; };
  job.from_type = below(random, 3) == 0 ? DType::uint8 : any_type();
  job.to_type = below(random, 3) == 0 ? job.from_type : any_type();
  job.truncates = below(random, 4) == 0;
  const int from_size = size_of(job.from_type), to_size = size_of(job.to_type);

  const int64_t lead = below(random, 2) * below(random, 16) * from_size;
  made.source_offset = lead;
  const int64_t bytes = lead + choose_axes(random, made);
  made.source.resize(whole_units ? (bytes + 15) / 16 * 16 : bytes);
  // Any bits at all, and then small numbers with many halves.
  for (std::byte& byte : made.source) byte = static_cast<std::byte>(random());
  for (int64_t at = 0; at < bytes; at += (1 + below(random, 3)) * from_size) {
    write(job.from_type, static_cast<long double>(below(random, 2400) - 1200) / 4,
          &made.source[at]);
  }
  choose_channels(random, made);

  int64_t count = 1;
  for (int i = 0; i < job.rank; ++i) count *= job.axes[i].extent;
  made.output_offset = below(random, 20) * to_size;
  made.expected.assign(made.output_offset + (choose_gaps(random, job) + 20) * to_size, kBlank);
  work_out(made, count);
  return made;
}

CopyJob CopyCase::job_at(const std::byte* source_copy, std::byte* output) const {
  CopyJob job = shape;
  job.from = source_copy + source_offset;
  job.to = output + output_offset;
  job.normalization = normalization;
  job.fill = fill;
  return job;
}

std::vector<std::byte> CopyCase::blank() const { return {expected.size(), kBlank}; }

std::string CopyCase::difference(const std::vector<std::byte>& output) const {
  const int size = size_of(shape.to_type);
  const bool computed = shape.from_type != shape.to_type || !normalization.empty();
  for (size_t at = 0; at < expected.size(); at += size) {
    if (std::memcmp(&output[at], &expected[at], size) == 0) continue;
    const long double got = read(shape.to_type, &output[at]);
    const long double wanted = read(shape.to_type, &expected[at]);
    if (computed && std::isnan(got) && std::isnan(wanted)) continue;
    std::string text = fmt::format("{} to {}: expected {} at byte {}, got {}; axes",
                                   to_string(shape.from_type), to_string(shape.to_type), wanted,
                                   static_cast<int64_t>(at) - output_offset, got);
    for (const CopyAxis& axis : std::span(shape.axes, shape.rank)) {
      text += fmt::format(" {}[{}:{}]x{}", axis.extent, axis.begin, axis.end, axis.stride);
    }
    return text;
  }
  return "";
}

}  // namespace feedline
