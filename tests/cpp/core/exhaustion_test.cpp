#include "core/exhaustion.h"

#include <gtest/gtest.h>
#include <sys/resource.h>

namespace feedline {
namespace {

TEST(Exhaustion, AnAbsurdRequestIsTheFilesFault) {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  if (limit.rlim_cur != RLIM_INFINITY) GTEST_SKIP() << "needs memory without a cap";
  const auto decode = [] {
    errno = ENOMEM;
    throw Error(ErrorKind::bad_data, "damaged");
  };
  EXPECT_THROW(call_codec(decode), Error);
}

}  // namespace
}  // namespace feedline
