# Of the module for remote files only the parsers are built, so no target can reach a network.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(parser aws_profile content_range s3_xml)
  list(APPEND sources ${PROJECT_SOURCE_DIR}/src/modules/remote/${parser}.cpp)
endforeach()
add_executable(feedline_fuzz ${sources})
feedline_join_folders(feedline_fuzz)
target_link_options(feedline_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(feedline_fuzz PRIVATE
  test_support PkgConfig::codecs PkgConfig::isal ZLIB::ZLIB)
add_dependencies(feedline_fuzz feedline_modules)
