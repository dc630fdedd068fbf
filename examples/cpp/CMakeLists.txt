cmake_minimum_required(VERSION 3.22)
project(load_images LANGUAGES CXX)

find_package(feedline 0.1 REQUIRED)
add_executable(load_images load_images.cpp)
target_link_libraries(load_images PRIVATE feedline::feedline)

add_executable(flip_fed flip_fed.cpp)
target_link_libraries(flip_fed PRIVATE feedline::feedline)
