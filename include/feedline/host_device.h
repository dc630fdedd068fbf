#pragma once

/// Marks a function that compiles for the CPU and, under nvcc, for the GPU as well.
#ifdef __CUDACC__
#define FEEDLINE_HD __host__ __device__ __forceinline__
#else
#define FEEDLINE_HD inline
#endif
