#pragma once

#include <gtest/gtest.h>

#include "feedline/gpu_queue.h"

#define SKIP_WITHOUT_GPU() \
  if (::feedline::gpu_count() == 0) GTEST_SKIP() << "needs a GPU"
