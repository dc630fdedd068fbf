cmake_minimum_required(VERSION 3.25)
include(cmake/Dependencies.cmake)
feedline_expect_compiler()
project(feedline VERSION 0.1.0 LANGUAGES C CXX)

option(FEEDLINE_PYTHON "Build the Python module" OFF)
option(FEEDLINE_TESTS "Build the C++ tests and microbenchmarks" OFF)
option(FEEDLINE_PORTABLE "Run with GCC 11's C++ library when built by GCC 12" OFF)
option(FEEDLINE_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_BUILD_RPATH_USE_ORIGIN ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

find_program(FEEDLINE_CCACHE ccache)
if(FEEDLINE_CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER "${FEEDLINE_CCACHE}")
  set(CMAKE_CUDA_COMPILER_LAUNCHER "${FEEDLINE_CCACHE}")
endif()

include(cmake/Cuda.cmake)
include(cmake/Unity.cmake)
feedline_find_dependencies()

# Settings for everything that includes the private headers.
add_library(feedline_internal INTERFACE)
target_include_directories(feedline_internal INTERFACE include src)
target_compile_definitions(feedline_internal INTERFACE
  FEEDLINE_WITH_CUDA=$<BOOL:${FEEDLINE_WITH_CUDA}>)
# These vector targets would lengthen the build and add little to SSE4, AVX2, AVX-512 and NEON.
target_compile_definitions(feedline_internal INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:\
HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)>")
target_link_libraries(feedline_internal INTERFACE fmt::fmt Threads::Threads)
# Fused multiply-adds would make results depend on the device.
target_compile_options(feedline_internal INTERFACE
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wno-missing-field-initializers;-ffp-contract=off>"
  "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${FEEDLINE_WERROR}>>:-Werror>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;--expt-relaxed-constexpr;-Xcompiler=-ffp-contract=off>")
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely about `"text" + std::string`.
  target_compile_options(feedline_internal INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # GCC notes where its calling convention differs from that of GCC 9.
  target_compile_options(feedline_internal INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-psabi>)
endif()
if(NOT FEEDLINE_WITH_CUDA)
  target_compile_options(feedline_internal INTERFACE -Wno-unused-parameter)
endif()
if(FEEDLINE_PORTABLE)
  add_library(older_libstdcxx STATIC cmake/older_libstdcxx.c)
  target_link_libraries(feedline_internal INTERFACE older_libstdcxx)
  target_link_options(feedline_internal INTERFACE
    LINKER:--wrap=_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE)
endif()
include(cmake/Sanitizers.cmake)

# An operator or kernel is added by adding its file.
if(NOT FEEDLINE_FOLDERS)  # A build for some tests may name fewer, or single files.
  set(FEEDLINE_FOLDERS core device kernels codecs io graph exec ops c_api)
endif()
list(TRANSFORM FEEDLINE_FOLDERS PREPEND src/ OUTPUT_VARIABLE patterns)
list(TRANSFORM patterns APPEND /*.cpp REGEX "^[^.]*$")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
if(FEEDLINE_WITH_CUDA)
  file(GLOB_RECURSE cuda_sources CONFIGURE_DEPENDS src/*.cu)
  list(FILTER sources EXCLUDE REGEX "runtime_none\\.cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "runtime_cuda\\.cpp$")
endif()

add_library(feedline SHARED ${sources} ${cuda_sources})
add_library(feedline::feedline ALIAS feedline)
feedline_join_folders(feedline)
# The compiler will not vectorize a branch that might trap, or a square root that might set errno.
set_source_files_properties(src/kernels/generate/noise_tiles.cpp src/kernels/signal/vector_loops.cpp
  PROPERTIES COMPILE_OPTIONS "-fno-trapping-math;-fno-math-errno")
# pocketfft gets wide vectors, but only once it is inlined into code that is built for them.
file(GLOB transforms src/kernels/signal/*_transform.cpp)
set_source_files_properties(${transforms} PROPERTIES
  COMPILE_OPTIONS "-Wno-psabi;-isystem;${PROJECT_SOURCE_DIR}/third_party")
# It uses & where a branch would keep its loop from being vectorized.
set_source_files_properties(src/kernels/pixel/grid_mask.cpp
  PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:Clang>:-Wno-bitwise-instead-of-logical>)
file(GLOB_RECURSE pixel_loops src/kernels/*.cpp src/codecs/jpeg/*.cpp)
list(FILTER pixel_loops INCLUDE REGEX "/(kernels/(copy|resample)|jpeg/(cpu|progressive))/")
feedline_optimize_when_fuzzing(SOURCE ${pixel_loops})
target_include_directories(feedline INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(feedline INTERFACE cxx_std_20)
target_compile_options(feedline PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>)
target_compile_definitions(feedline PRIVATE FEEDLINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(feedline PRIVATE
  $<BUILD_INTERFACE:feedline_internal> hwy::hwy JPEG::JPEG ZLIB::ZLIB PkgConfig::codecs
  PkgConfig::isal simdjson::simdjson ${CMAKE_DL_LIBS})
# Only our own symbols are exported, so the static CUDA runtime cannot clash with PyTorch's.
configure_file(cmake/exports.map.in exports.map @ONLY)
target_link_options(feedline PRIVATE
  "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map" ${no_undefined_symbols})
# A RUNPATH keeps an interpreter's search path from replacing the libraries that we were built with.
set_target_properties(feedline PROPERTIES
  BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
if(FEEDLINE_WITH_CUDA)
  target_link_libraries(feedline PRIVATE CUDA::cudart_static)
endif()

include(cmake/Install.cmake)
include(cmake/Modules.cmake)
if(FEEDLINE_PYTHON)
  include(cmake/PythonModule.cmake)
endif()
if(FEEDLINE_TESTS)
  enable_testing()
  add_subdirectory(tests/c)
  add_subdirectory(tests/cpp)
  add_subdirectory(bench/cpp)
  if(FEEDLINE_FUZZ)
    add_subdirectory(tests/fuzz)
  endif()
endif()
