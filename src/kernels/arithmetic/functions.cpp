#include "kernels/arithmetic/functions.h"

#include "kernels/arithmetic/tile_kernels.h"

namespace feedline::arithmetic {

void apply_costly_to_tile(const Step& step, Words<uint32_t, int> words) {
  apply_costly(step, words);
}

void apply_costly_to_tile(const Step& step, Words<uint64_t, int> words) {
  apply_costly(step, words);
}

}  // namespace feedline::arithmetic
