#include "core/warnings.h"

#include <gtest/gtest.h>

namespace feedline {
namespace {

TEST(Warnings, ArePrintedUntilTheyAreHeld) {
  testing::internal::CaptureStderr();
  report_warning("100% printed");
  hold_warnings();
  report_warning("first");
  report_warning("second");
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "feedline: warning: 100% printed\n");
  EXPECT_EQ(take_warnings(), (std::vector<std::string>{"first", "second"}));
  EXPECT_TRUE(take_warnings().empty());
}

}  // namespace
}  // namespace feedline
