#include "exec/order/bucket_members.h"

#include <cmath>

#include "core/fail.h"
#include "core/side_by_side.h"

namespace feedline {
namespace {

// Measuring opens files, so it waits more than it computes.
constexpr int64_t kMeasuringThreads = 32;
// Where only a budget is given, a sample is padded by at most this share.
constexpr double kMostPadding = 0.1;

// `width` numbers for each record; zeros for one that is damaged.
std::vector<int64_t> measure(const RecordSource& source, int width) {
  const int64_t count = source.record_count();
  std::vector<int64_t> sizes(count * width);
  run_side_by_side(count, std::min(count / 16 + 1, kMeasuringThreads), [&](int64_t record) {
    try {
      const Shape extent = source.extent(record);
      if (extent.rank() >= width) std::copy_n(extent.begin(), width, &sizes[record * width]);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_data) throw;
    }
  });
  return sizes;
}

std::vector<Bucket> by_shape(std::span<const int64_t> shapes, std::span<const int64_t> sizes,
                             int batch_size) {
  const auto slant = [](const int64_t* size) {
    return std::log(static_cast<double>(size[0]) / static_cast<double>(size[1]));
  };
  std::vector<Bucket> buckets;
  std::vector<double> slants;
  for (size_t i = 0; i < shapes.size(); i += 2) {
    buckets.push_back({{shapes[i], shapes[i + 1]}, batch_size});
    slants.push_back(slant(&shapes[i]));
  }
  for (int64_t record = 0; 2 * record < std::ssize(sizes); ++record) {
    const int64_t* size = &sizes[2 * record];
    const double own = size[0] > 0 && size[1] > 0 ? slant(size) : slants[0];
    const auto nearest =
        std::ranges::min_element(slants, {}, [&](double s) { return std::abs(s - own); });
    buckets[nearest - slants.begin()].records.push_back(record);
  }
  return buckets;
}

// Each is the length of some record, so samples of one length are not padded at all.
std::vector<int64_t> choose_lengths(std::span<const int64_t> sizes) {
  std::vector<int64_t> sorted(sizes.begin(), sizes.end()), lengths;
  std::ranges::sort(sorted);
  for (auto shortest = std::ranges::upper_bound(sorted, 0); shortest != sorted.end();) {
    const auto slack = static_cast<int64_t>(static_cast<double>(*shortest) * kMostPadding);
    shortest = std::upper_bound(shortest, sorted.end(), *shortest + slack);
    lengths.push_back(shortest[-1]);
  }
  return lengths.empty() ? std::vector<int64_t>{1} : lengths;
}

std::vector<Bucket> by_length(const Bucketing& asked, std::span<const int64_t> sizes,
                              int batch_size) {
  std::vector<int64_t> lengths(asked.lengths.begin(), asked.lengths.end());
  if (lengths.empty()) lengths = choose_lengths(sizes);
  std::vector<Bucket> buckets;
  buckets.reserve(lengths.size());
  for (const int64_t length : lengths) buckets.push_back({{length}, batch_size});
  for (int64_t record = 0; record < std::ssize(sizes); ++record) {
    const auto fit = std::ranges::lower_bound(lengths, sizes[record]);
    if (fit == lengths.end()) {
      fail_argument(
          "expected lengths of at most {}, the last of `bucket_lengths`, got {} for sample {}",
          lengths.back(), sizes[record], record);
    }
    buckets[fit - lengths.begin()].records.push_back(record);
  }
  return buckets;
}

}  // namespace

std::vector<Bucket> fill_buckets(const RecordSource& source, int batch_size) {
  const Bucketing asked = source.sampling().buckets;
  const int width = asked.shapes.empty() ? 1 : 2;
  std::vector<int64_t> measured;
  if (asked.sizes.empty()) measured = measure(source, width);
  const std::span<const int64_t> sizes = asked.sizes.empty() ? measured : asked.sizes;
  if (std::ssize(sizes) != width * source.record_count()) {
    fail_argument("expected {} in `sample_sizes` for each of {} samples, got {} numbers",
                  width == 1 ? "a length" : "a height and a width", source.record_count(),
                  sizes.size());
  }
  std::vector<Bucket> buckets =
      width == 1 ? by_length(asked, sizes, batch_size) : by_shape(asked.shapes, sizes, batch_size);
  std::erase_if(buckets, [](const Bucket& bucket) { return bucket.records.empty(); });
  if (asked.budget == 0) return buckets;
  for (Bucket& bucket : buckets) {
    if (bucket.size.volume() > asked.budget) {
      fail_argument(
          "expected a `batch_budget` with room for sample {}, whose bucket has size {}, got {}",
          bucket.records[0], to_string(bucket.size), asked.budget);
    }
    bucket.batch_size =
        static_cast<int>(std::min<int64_t>(batch_size, asked.budget / bucket.size.volume()));
  }
  return buckets;
}

}  // namespace feedline
