cmake_minimum_required(VERSION 3.22)
project(example_plugin LANGUAGES CXX)

# For Python, configure with
#   -Dfeedline_DIR="$(python -c 'import feedline; print(feedline.sysconfig.get_cmake_dir())')"
find_package(feedline 0.1 REQUIRED)
add_library(example_plugin MODULE posterize.cpp ramp.cpp)
target_link_libraries(example_plugin PRIVATE feedline::feedline)
