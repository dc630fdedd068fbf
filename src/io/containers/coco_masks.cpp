// COCO's masks run down the columns, so they are drawn transposed.
#include <algorithm>
#include <cmath>

#include "core/fail.h"
#include "io/containers/coco.h"

namespace feedline::coco {
namespace {

// The COCO tools trace an outline on a grid five times as fine as the pixels. Rounding as they do
// gives the masks that models are scored against.
constexpr int64_t kFineness = 5, kCentre = 2;

int64_t to_grid(double fine) {
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): negative values round as in COCO's own tools.
  return static_cast<int64_t>(fine + 0.5);
}

struct GridPoint {
  explicit GridPoint(Point point)
      : x(to_grid(kFineness * double{point.x})), y(to_grid(kFineness * double{point.y})) {}
  int64_t x, y;
};

// The upper of the two grid rows in which an edge steps between grid columns `x` and `x + 1`.
int64_t crossing_row(GridPoint a, GridPoint b, int64_t x) {
  const bool is_steep = std::abs(b.y - a.y) > std::abs(b.x - a.x);
  if (is_steep ? a.y > b.y : a.x > b.x) std::swap(a, b);
  const auto across = static_cast<double>(b.x - a.x), down = static_cast<double>(b.y - a.y);
  if (!is_steep) {
    const auto row = [&](int64_t at) { return to_grid(a.y + down / across * (at - a.x)); };
    return std::min(row(x), row(x + 1));
  }
  const auto is_before = [&](int64_t step) {
    return (to_grid(a.x + across / down * step) <= x) == (a.x < b.x);
  };
  int64_t before = 0, after = b.y - a.y;
  while (after - before > 1) {
    const int64_t middle = (before + after) / 2;
    (is_before(middle) ? before : after) = middle;
  }
  return a.y + before;
}

class Canvas {
 public:
  Canvas(const Image& image, int32_t* columns)
      : height_(image.height), width_(image.width), columns_(columns) {
    std::fill_n(columns, height_ * width_, 0);
  }

  void draw_polygon(std::span<const Point> points, int32_t label) {
    crossings_.clear();
    for (size_t i = 0; i < points.size(); ++i) {
      add_crossings(GridPoint(points[i]), GridPoint(points[(i + 1) % points.size()]));
    }
    std::ranges::sort(crossings_);
    for (size_t i = 0; i + 1 < crossings_.size(); i += 2) {
      paint(crossings_[i], crossings_[i + 1], label);
    }
  }

  // The lengths are of background and of the object, in turn.
  template <class Length>
  void draw_runs(std::span<const Length> lengths, int32_t label) {
    int64_t at = 0;
    for (size_t i = 0; i < lengths.size(); ++i) {
      const int64_t end = at + lengths[i];
      if (end < at || end > height_ * width_) {
        fail_data("expected a mask's runs to cover {} pixels, got one from {} to {}",
                  height_ * width_, at, end);
      }
      if (i % 2 == 1) paint(at, end, label);
      at = end;
    }
  }

  void copy_rows(int32_t* pixels) const {
    constexpr int64_t kBand = 16;
    for (int64_t left = 0; left < width_; left += kBand) {
      const int64_t right = std::min(left + kBand, width_);
      for (int64_t y = 0; y < height_; ++y) {
        for (int64_t x = left; x < right; ++x) pixels[y * width_ + x] = columns_[x * height_ + y];
      }
    }
  }

 private:
  // Where an edge passes the centres of pixel columns.
  void add_crossings(GridPoint a, GridPoint b) {
    const int64_t left = std::max<int64_t>(std::min(a.x, b.x), 0), right = std::max(a.x, b.x);
    for (int64_t column = (left + kCentre) / kFineness;
         column < width_ && column * kFineness + kCentre < right; ++column) {
      const int64_t row = (crossing_row(a, b, column * kFineness + kCentre) + kCentre) / kFineness;
      crossings_.push_back(column * height_ + std::clamp<int64_t>(row, 0, height_));
    }
  }

  void paint(int64_t begin, int64_t end, int32_t label) {
    for (int32_t& pixel : std::span(columns_ + begin, columns_ + end)) {
      pixel = std::max(pixel, label);
    }
  }

  int64_t height_, width_;
  int32_t* columns_;
  std::vector<int64_t> crossings_;
};

// Signed numbers in groups of five bits, offset from '0'. From the fourth on, each is the change
// from the last run of its kind.
std::vector<int64_t> decompress_lengths(std::string_view text) {
  constexpr int kMore = 32, kSign = 16;
  std::vector<int64_t> lengths;
  int64_t value = 0;
  int shift = 0;
  for (const char letter : text) {
    const int group = letter - '0';
    if (group < 0 || group > 63 || shift > 30)
      fail_data("expected a compressed mask, got other text");
    value |= int64_t{group % kMore} << shift;
    shift += 5;
    if (group >= kMore) continue;
    if (group >= kSign) value -= int64_t{1} << shift;
    lengths.push_back(value + (lengths.size() > 2 ? lengths[lengths.size() - 2] : 0));
    value = shift = 0;
  }
  if (shift > 0) fail_data("expected a compressed mask, got one that is cut short");
  return lengths;
}

}  // namespace

void draw_labels(const Annotations& annotations, const Image& image, int32_t* scratch,
                 int32_t* pixels) {
  Canvas canvas(image, scratch);
  for (const Object& object : image.objects.in(annotations.objects)) {
    for (const Run polygon : object.polygons.in(annotations.polygons)) {
      canvas.draw_polygon(polygon.in(annotations.points), object.label);
    }
    if (object.lengths.size() == 0) continue;
    if (object.mask_height != image.height || object.mask_width != image.width) {
      fail_data("expected a mask of the image's size, ({}, {}), got ({}, {})", image.height,
                image.width, object.mask_height, object.mask_width);
    }
    if (object.is_compressed != 0) {
      canvas.draw_runs<int64_t>(decompress_lengths(annotations.string(object.lengths)),
                                object.label);
    } else {
      canvas.draw_runs(object.lengths.in(annotations.lengths), object.label);
    }
  }
  canvas.copy_rows(pixels);
}

}  // namespace feedline::coco
