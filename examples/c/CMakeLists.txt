cmake_minimum_required(VERSION 3.22)
project(feed_and_run LANGUAGES C)

find_package(feedline 0.1 REQUIRED)
add_executable(feed_and_run feed_and_run.c)
target_link_libraries(feed_and_run PRIVATE feedline::feedline)

add_executable(run_serialized run_serialized.c)
target_link_libraries(run_serialized PRIVATE feedline::feedline)
