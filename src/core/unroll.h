// Tells nvcc how to treat the next loop in a FEEDLINE_HD function; host compilers decide alone.
#pragma once

#ifdef __CUDA_ARCH__
#define FEEDLINE_UNROLL _Pragma("unroll")
#define FEEDLINE_NO_UNROLL _Pragma("unroll 1")
#else
#define FEEDLINE_UNROLL
#define FEEDLINE_NO_UNROLL
#endif
