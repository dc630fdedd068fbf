# The module that holds the parser of S3's listings is left out, so no target can reach a network.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(feedline_fuzz ${sources} ${PROJECT_SOURCE_DIR}/src/modules/remote/s3_xml.cpp)
feedline_join_folders(feedline_fuzz)
target_link_options(feedline_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(feedline_fuzz PRIVATE
  test_support PkgConfig::codecs PkgConfig::isal ZLIB::ZLIB)
add_dependencies(feedline_fuzz feedline_modules)
