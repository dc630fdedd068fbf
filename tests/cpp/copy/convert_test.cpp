#include "core/convert.h"

#include <gtest/gtest.h>

namespace feedline {
namespace {

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

TEST(Convert, RoundsHalvesAwayFromZero) {
  EXPECT_EQ(convert<int8_t>(0.5F), 1);
  EXPECT_EQ(convert<int8_t>(2.5F), 3);
  EXPECT_EQ(convert<int8_t>(-2.5), -3);
  EXPECT_EQ(convert<int8_t>(std::nextafter(0.5F, 0.0F)), 0);
  EXPECT_EQ(convert<int8_t>(std::nextafter(-0.5, 0.0)), 0);
  EXPECT_EQ(convert<int64_t>(0x1p52 + 1), (int64_t{1} << 52) + 1);
}

TEST(Convert, RoundsAsTheStandardLibraryDoes) {
  for (uint32_t bits = 0; bits < 0x5f000000; bits += 997) {
    float value = 0;
    std::memcpy(&value, &bits, sizeof value);
    ASSERT_EQ(convert<int64_t>(value), std::llround(value)) << value;
    ASSERT_EQ(convert<int64_t>(-value), std::llround(-value)) << value;
  }
}

TEST(Convert, Saturates) {
  EXPECT_EQ(convert<uint8_t>(255.5F), 255);
  EXPECT_EQ(convert<uint8_t>(-0.7F), 0);
  EXPECT_EQ(convert<int32_t>(0x1p31F), INT32_MAX);
  EXPECT_EQ(convert<int32_t>(-kInfinity), INT32_MIN);
  EXPECT_EQ(convert<uint64_t>(0x1p64), UINT64_MAX);
  EXPECT_EQ(convert<int64_t>(UINT64_MAX), INT64_MAX);
  EXPECT_EQ(convert<uint64_t>(int8_t{-1}), 0);
  EXPECT_EQ(convert<int8_t>(-129), -128);
  EXPECT_EQ(to_float(convert<Half>(65520)), kInfinity);
}

TEST(Convert, DefinesNanAndBool) {
  EXPECT_EQ(convert<int32_t>(kNan), 0);
  EXPECT_EQ(convert<uint64_t>(-kNan), 0);
  EXPECT_TRUE(convert<bool>(kNan));
  EXPECT_TRUE(convert<bool>(-0.5F));
  EXPECT_FALSE(convert<bool>(0.3));
  EXPECT_TRUE(convert<bool>(256));
}

}  // namespace
}  // namespace feedline
