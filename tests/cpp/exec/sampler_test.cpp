#include "exec/order/sampler.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

#include "feedline/random.h"

namespace feedline {
namespace {

TEST(Philox, GivesThePublishedVectors) {
  const RandomBlock zeros = philox(0, 0, 0);
  EXPECT_EQ(zeros.words[0], 0x6627e8d5U);
  EXPECT_EQ(zeros.words[3], 0x9b00dbd8U);
  const RandomBlock pi = philox(0x299f31d0a4093822, 0x0370734413198a2e, 0x85a308d3243f6a88);
  EXPECT_EQ(pi.words[0], 0xd16cfe09U);
  EXPECT_EQ(pi.words[3], 0x24126ea1U);
}

TEST(Permute, IsOneToOne) {
  for (const int64_t count : {1, 2, 3, 63, 64, 65, 1000, 4097}) {
    std::set<int64_t> seen;
    for (int64_t i = 0; i < count; ++i) seen.insert(permute(i, count, 5));
    EXPECT_EQ(std::ssize(seen), count);
    EXPECT_EQ(*seen.rbegin(), count - 1);
  }
}

TEST(Permute, FavoursNoOrder) {
  constexpr int kOrders = 24, kEach = 200;
  std::map<int64_t, int> counts;
  for (int key = 0; key < kOrders * kEach; ++key) {
    int64_t order = 0;
    for (int i = 0; i < 4; ++i) order = order * 4 + permute(i, 4, mix_key(key, 0));
    ++counts[order];
  }
  double chi_squared = 0;
  for (const auto& [order, count] : counts)
    chi_squared += 1.0 * (count - kEach) * (count - kEach) / kEach;
  EXPECT_EQ(counts.size(), size_t{kOrders});
  EXPECT_LT(chi_squared, 49.7);  // The 99.9th percentile for 23 degrees of freedom.
}

TEST(Sampler, TheStreamWalksThroughWholeEpochs) {
  for (int shards = 1; shards <= 5; ++shards) {
    for (int shard = 0; shard < shards; ++shard) {
      const Sampler sampler(13, {shard, shards}, 0, 4);
      int64_t serial = 0;
      for (int epoch = 0; epoch < 12; ++epoch) {
        for (int64_t i = 0; i < sampler.layout(epoch, LastBatch::partial).length; ++i) {
          const Place place = sampler.locate(serial);
          EXPECT_EQ(std::pair(place.epoch, place.index), std::pair(int64_t{epoch}, i));
          EXPECT_EQ(sampler.record(place), (13 * shard / shards + serial++) % 13);
        }
      }
    }
  }
}

TEST(GroupOrder, IsAPermutationThatKeepsFewGroupsInUse) {
  std::vector<int64_t> starts{0};
  for (int group = 1; group < 30; ++group) starts.push_back(starts.back() + group * 7 % 11);
  const int64_t count = starts.back() + 5;
  const GroupOrder order(starts, count);
  std::set<int64_t> seen;
  for (const auto& [begin, size] : {std::pair<int64_t, int64_t>{0, 50}, {50, count - 50}}) {
    std::map<int64_t, std::pair<int64_t, int64_t>>
        lives;  // When each group is first and last read.
    for (int64_t i = 0; i < size; ++i) {
      const int64_t record = order.record(begin, size, i, 5, begin);
      seen.insert(record);
      lives.try_emplace(std::ranges::upper_bound(starts, record) - starts.begin(), i, i)
          .first->second.second = i;
    }
    for (int64_t i = 0; i < size; ++i) {
      EXPECT_LE(
          std::ranges::count_if(
              lives, [&](auto& life) { return life.second.first <= i && i <= life.second.second; }),
          4);
    }
  }
  EXPECT_EQ(std::ssize(seen), count);
  EXPECT_EQ(*seen.rbegin(), count - 1);
}

TEST(Sampler, BatchesOfOneRepeatASampleToStayInStep) {
  for (int shard = 0; shard < 2; ++shard) {
    EXPECT_EQ(Sampler(5, {shard, 2}, 0, 1).layout(0, LastBatch::partial).steps(), 3);
  }
}

}  // namespace
}  // namespace feedline
