#pragma once

namespace feedline::cuda {

inline constexpr const char* kForkAdvice =
    "CUDA does not work in a process that was forked after its parent had used it; start the "
    "process with \"spawn\", or fork earlier";

}  // namespace feedline::cuda
