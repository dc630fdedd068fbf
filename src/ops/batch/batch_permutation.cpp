#include <numeric>

#include "feedline/operator.h"

namespace feedline {
namespace {

class BatchPermutation final : public Operator {
 public:
  void launch(const BatchContext& batch) const override {
    RandomStream random = batch.sample(0).random();
    const bool must_move = *no_fixed_points_ && batch.size() > 1;
    std::vector<int32_t> indices(batch.size());
    if (*allow_repetitions_) {
      draw_each(indices, must_move, random);
    } else {
      // Starting over keeps all derangements equally likely, and takes e tries on average.
      while (!try_shuffle(indices, must_move, random)) {
      }
    }
    for (const SampleContext& sample : batch.samples()) {
      *sample.allocate_output({DType::int32}).as<int32_t>() = indices[sample.index()];
    }
  }

 private:
  static void draw_each(std::span<int32_t> indices, bool must_move, RandomStream& random) {
    for (int32_t i = 0; i < std::ssize(indices); ++i) {
      indices[i] = static_cast<int32_t>(random.next_below(indices.size() - (must_move ? 1 : 0)));
      if (must_move && indices[i] >= i) ++indices[i];
    }
  }

  static bool try_shuffle(std::span<int32_t> indices, bool must_move, RandomStream& random) {
    std::iota(indices.begin(), indices.end(), 0);
    for (int32_t i = 0; i < std::ssize(indices); ++i) {
      std::swap(indices[i], indices[i + random.next_below(indices.size() - i)]);
      if (must_move && indices[i] == i) return false;
    }
    return true;
  }

  Arg<bool> allow_repetitions_{this, "allow_repetitions", false,
                               "Whether an index may come up more than once."};
  Arg<bool> no_fixed_points_{this, "no_fixed_points", false,
                             "Whether no sample may get its own index, in batches of two or more."};
};

FEEDLINE_OPERATOR(BatchPermutation,
                  Schema("batch_permutation",
                         "A random index into the batch for each sample, to give to "
                         "`permute_batch`. All allowed results are equally likely.")
                      .cpu()
                      .inputs(0, 0)
                      .whole_batch()
                      .random());

}  // namespace
}  // namespace feedline
