#include "core/fail.h"
#include "ops/boxes/boxes.h"

namespace feedline {
namespace {

constexpr const char* kSelectMasksDoc = R"(Keeps the polygons of chosen masks, and their vertices.

The inputs are the ids of the masks to keep; polygons, as rows of (mask id, first vertex, end of the
vertices); and vertices, as rows of coordinates. The outputs are polygons (int32) and vertices in
the same form, in the order of the ids.)";

class SelectMasks : public Operator {
  int output_count() const override { return 2; }

  void run(const SampleContext& sample) const override {
    const Tensor &table = sample.input(1), &vertices = sample.input(2);
    if (table.shape.rank() != 2 || table.shape[1] != 3 || vertices.shape.rank() != 2) {
      fail_data(
          "expected polygons of shape (n, 3) and vertices with two axes, got shapes {} and {}",
          to_string(table.shape), to_string(vertices.shape));
    }
    const auto ids = read_tensor<std::vector<int>>(sample.input(), "mask_ids");
    const auto polygons = read_tensor<std::vector<int>>(table, "polygons");
    std::vector<int32_t> kept, rows;
    for (auto id = ids.begin(); id != ids.end(); ++id) {
      if (std::find(ids.begin(), id, *id) != id)
        fail_argument("expected each mask id once, got {} twice", *id);
      const size_t before = kept.size();
      for (size_t at = 0; at < polygons.size(); at += 3) {
        if (polygons[at] != *id) continue;
        const int begin = polygons[at + 1], end = polygons[at + 2],
                  first = static_cast<int>(rows.size());
        if (begin < 0 || end < begin || end > vertices.shape[0]) {
          fail_data("expected a polygon within {} vertices, got [{}, {})", vertices.shape[0], begin,
                    end);
        }
        kept.insert(kept.end(), {*reindexes_ ? static_cast<int>(id - ids.begin()) : *id, first,
                                 first + end - begin});
        for (int row = begin; row < end; ++row) rows.push_back(row);
      }
      if (kept.size() == before) fail_data("expected a polygon of the mask {}, got none", *id);
    }
    std::ranges::copy(
        kept, sample.allocate_output({DType::int32, {std::ssize(kept) / 3, 3}}).as<int32_t>());
    output_rows(sample, vertices, rows, 1);
  }

  Arg<bool> reindexes_{this, "reindex_masks", false,
                       "Whether each mask's id becomes its place in the first input."};
};

FEEDLINE_OPERATOR(
    SelectMasks,
    Schema("segmentation.select_masks", kSelectMasksDoc).inputs(3, 3).cpu().computed());

}  // namespace
}  // namespace feedline
