# Turns CUDA on where a toolkit is found, unless FEEDLINE_CUDA says otherwise.
set(FEEDLINE_CUDA AUTO CACHE STRING "Build the GPU operators: AUTO, ON or OFF")
set(FEEDLINE_WITH_CUDA OFF)

# Distributions ship older toolkits, on which CMake's own check fails obscurely.
function(expect_recent_nvcc)
  set(nvcc ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX})
  list(GET nvcc 0 nvcc)
  execute_process(COMMAND "${nvcc}" --version OUTPUT_VARIABLE text)
  if(text MATCHES "release ([0-9.]+)" AND CMAKE_MATCH_1 VERSION_LESS 12.5)
    message(FATAL_ERROR
      " expected CUDA 12.5 or later, got ${CMAKE_MATCH_1} (${nvcc}).\n"
      " Set CUDACXX to a newer nvcc, or build for the CPU with CMAKE_ARGS=-DFEEDLINE_CUDA=OFF.\n")
  endif()
endfunction()

if(NOT FEEDLINE_CUDA STREQUAL "OFF")
  if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
    find_program(FEEDLINE_NVCC nvcc PATHS /usr/local/cuda/bin)
    if(FEEDLINE_NVCC)
      set(CMAKE_CUDA_COMPILER "${FEEDLINE_NVCC}")
    endif()
  endif()
  if(CMAKE_CUDA_COMPILER OR DEFINED ENV{CUDACXX})
    expect_recent_nvcc()
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      # Machine code for Ampere, Ada and Hopper; newer GPUs compile the PTX.
      set(CMAKE_CUDA_ARCHITECTURES 80-real 90)
    endif()
    enable_language(CUDA)
    if(CMAKE_VERSION VERSION_LESS 3.25.2)
      # Debian 12's CMake does not know that nvcc speaks C++20.
      set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
      set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
      list(APPEND CMAKE_CUDA_COMPILE_FEATURES cuda_std_20)
    endif()
    find_package(CUDAToolkit 12.5 REQUIRED)
    set(FEEDLINE_WITH_CUDA ON)
  elseif(FEEDLINE_CUDA STREQUAL "ON")
    message(FATAL_ERROR "FEEDLINE_CUDA is ON, but nvcc was not found")
  endif()
endif()
message(STATUS "feedline: CUDA is ${FEEDLINE_WITH_CUDA}")
