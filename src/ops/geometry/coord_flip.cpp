#include "core/fail.h"
#include "ops/geometry/point_map_operator.h"

namespace feedline {
namespace {

class CoordFlip : public PointMapOperator {
  void describe(const SampleContext& sample, PointMap& map) const override {
    constexpr std::string_view kLetters = "xyz";
    const int64_t count = coordinate_count(sample.input().shape);
    const std::string_view letters = layout_->empty() ? kLetters.substr(0, count) : layout_->view();
    if (std::ssize(letters) != count ||
        letters.find_first_not_of(kLetters) != std::string_view::npos) {
      fail_argument(R"(expected `layout` to have x, y or z for each of {} coordinates, got "{}")",
                    count, letters);
    }
    map.output.layout = {};
    if (count == 0) return;
    map.add_identity(count, count);
    for (int i = 0; i < count; ++i) {
      const size_t axis = kLetters.find(letters[i]);
      if (flips_[axis](sample) == 0) continue;
      map.at(i, i) = -1;
      map.at(i, map.inputs) = 2 * centers_[axis](sample);
    }
  }

  SampleArg<int> flips_[3] = {{this, "flip_x", 1, "If not 0, mirrors x."},
                              {this, "flip_y", 0, "If not 0, mirrors y."},
                              {this, "flip_z", 0, "If not 0, mirrors z."}};
  SampleArg<float> centers_[3] = {{this, "center_x", 0.5F, "The x that stays in place."},
                                  {this, "center_y", 0.5F, "The y that stays in place."},
                                  {this, "center_z", 0.5F, "The z that stays in place."}};
  Arg<Layout> layout_{this, "layout", "",
                      R"(The order of a point's coordinates; by default "x", "xy" or "xyz".)"};
};

FEEDLINE_OPERATOR(
    CoordFlip, Schema("coord_flip",
                      "Mirrors points, whose coordinates lie on the last axis, and gives float32.")
                   .cpu()
                   .gpu());

}  // namespace
}  // namespace feedline
