#include "core/block_pool.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace feedline {
namespace {

BlockPool::System limited_to(size_t limit, size_t& held) {
  return {[limit, &held](size_t bytes) -> void* {
            if (held + bytes > limit) return nullptr;
            held += bytes;
            return std::malloc(1);
          },
          [&held](void* address, size_t bytes) {
            held -= bytes;
            std::free(address);
          }};
}

TEST(BlockPool, SimilarSizesShareABlock) {
  size_t held = 0;
  BlockPool pool(limited_to(1 << 30, held), {});
  for (size_t bytes = 100'000; bytes > 80'000; bytes -= 500) pool.give_back(pool.take(bytes));
  EXPECT_EQ(pool.stats().system_allocations, 1U);
  EXPECT_EQ(pool.stats().bytes_in_use, 0U);
}

TEST(BlockPool, ALargerBlockReplacesTheOneThatWasOutgrown) {
  size_t held = 0;
  BlockPool pool(limited_to(1 << 30, held), {});
  for (const size_t megabytes : {64, 80, 60, 96, 64, 80})
    pool.give_back(pool.take(megabytes << 20));
  EXPECT_EQ(pool.stats().peak_bytes_reserved, size_t{96} << 20);
  EXPECT_EQ(pool.stats().system_allocations, 3U);
}

TEST(BlockPool, ShrinksAfterAnOutlier) {
  size_t held = 0;
  BlockPool pool(limited_to(1 << 30, held), {.time = {}, .requests = 100});
  pool.give_back(pool.take(1 << 28));
  for (int i = 0; i < 200; ++i) pool.give_back(pool.take(1024));
  EXPECT_EQ(held, 1024U);
  EXPECT_EQ(pool.stats().bytes_reserved, 1024U);
}

TEST(BlockPool, FreesKeptBlocksBeforeGivingUp) {
  size_t held = 0;
  BlockPool pool(limited_to(1 << 20, held), {});
  pool.give_back(pool.take(1 << 19));
  const auto block = pool.take(1 << 20);
  ASSERT_NE(block.address, nullptr);
  EXPECT_EQ(pool.take(1).address, nullptr);
  pool.give_back(block);
}

}  // namespace
}  // namespace feedline
