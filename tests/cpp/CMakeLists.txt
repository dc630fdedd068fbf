# Each folder is one program: NAME/*.cpp builds test_NAME. Shared helpers are in support/.
find_package(GTest REQUIRED NO_SYSTEM_ENVIRONMENT_PATH)
find_package(PNG REQUIRED)
# Tests spend their time in the library, so a quick compile is worth more than fast code.
add_compile_options($<$<NOT:$<CONFIG:Debug>>:-O1>)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${sources})
feedline_join_folders(test_support)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC feedline feedline_internal JPEG::JPEG)

file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM entries support)
foreach(folder IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    feedline_join_folders(test_${folder})
    target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(test_${folder} PRIVATE
      feedline feedline_internal GTest::gtest_main hwy::hwy JPEG::JPEG PNG::PNG PkgConfig::codecs)
    if(NOT folder STREQUAL "exec")  # It is also built without the codecs that the modules need.
      add_dependencies(test_${folder} feedline_modules)
    endif()
    add_test(NAME ${folder} COMMAND test_${folder})
  endif()
endforeach()
target_link_libraries(test_jpeg_gpu PRIVATE test_support)
feedline_optimize_when_fuzzing(TARGET test_support test_resample)
