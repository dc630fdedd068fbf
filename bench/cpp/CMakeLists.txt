# Each file is one program: NAME.cpp builds bench_NAME.
file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS programs)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE feedline feedline_internal hwy::hwy JPEG::JPEG)
endforeach()
