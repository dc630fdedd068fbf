# The library, its headers and the package for `find_package(feedline)`. The library's own
# dependencies are private, so the exported target is the whole package.
if(SKBUILD)
  # The wheel holds the same tree under feedline/, where the module and `sysconfig` look for it.
  set(CMAKE_INSTALL_LIBDIR lib)
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/feedline")
install(TARGETS feedline EXPORT feedline INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT feedline NAMESPACE feedline:: FILE feedlineConfig.cmake DESTINATION "${package_dir}")

# A build folder serves as a package too: feedline_DIR=BUILD/cmake/feedline.
set(build_package_dir "${PROJECT_BINARY_DIR}/cmake/feedline")
export(EXPORT feedline NAMESPACE feedline:: FILE "${build_package_dir}/feedlineConfig.cmake")
write_basic_package_version_file("${build_package_dir}/feedlineConfigVersion.cmake"
  COMPATIBILITY SameMinorVersion)
install(FILES "${build_package_dir}/feedlineConfigVersion.cmake" DESTINATION "${package_dir}")
