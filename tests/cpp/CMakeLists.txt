# Each folder is one program: NAME/*.cpp builds test_NAME. Shared helpers are headers in support/.
find_package(GTest REQUIRED NO_SYSTEM_ENVIRONMENT_PATH)
find_package(PNG REQUIRED)
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    feedline_join_folders(test_${folder})
    target_include_directories(test_${folder} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # Tests spend their time in the library, so a quick compile is worth more than fast code.
    target_compile_options(test_${folder} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
    target_link_libraries(test_${folder} PRIVATE
      feedline feedline_internal GTest::gtest_main hwy::hwy JPEG::JPEG PNG::PNG PkgConfig::codecs)
    if(NOT folder STREQUAL "exec")  # It is also built without the codecs that the modules need.
      add_dependencies(test_${folder} feedline_modules)
    endif()
    add_test(NAME ${folder} COMMAND test_${folder})
  endif()
endforeach()
