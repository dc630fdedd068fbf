# The parts that need a heavy library, each a shared object that src/core/module.h loads on first use.
set(FEEDLINE_WITHOUT "" CACHE STRING "Modules to leave out, such as avif;jpeg2000")
add_custom_target(feedline_modules)

# Builds src/modules/FOLDER/, and links it with the libraries that follow.
function(add_module_target target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/modules/${folder}/*.cpp)
  add_library(${target} MODULE ${sources})
  feedline_join_folders(${target})
  target_link_libraries(${target} PRIVATE feedline feedline_internal ${ARGN})
  target_link_options(${target} PRIVATE
    "LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map" ${no_undefined_symbols})
  set_target_properties(${target} PROPERTIES
    BUILD_RPATH "$ORIGIN" INSTALL_RPATH "$ORIGIN" INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}")
  add_dependencies(feedline_modules ${target})
endfunction()

# feedline_module(NAME PACKAGE...) builds src/modules/NAME/ into libfeedline_NAME.so, if pkg-config
# finds all the packages and FEEDLINE_WITHOUT does not list it.
function(feedline_module name)
  pkg_check_modules(module_${name} QUIET IMPORTED_TARGET ${ARGN})
  if(NOT module_${name}_FOUND OR name IN_LIST FEEDLINE_WITHOUT)
    message(STATUS "feedline: leaving out the module ${name}, which needs ${ARGN}")
    return()
  endif()
  add_module_target(feedline_${name} ${name} PkgConfig::module_${name})
endfunction()

feedline_module(avif libavif>=0.11)
feedline_module(jpeg2000 libopenjp2>=2.5)
feedline_module(tiff libtiff-4>=4.5)
feedline_module(remote libcurl>=7.68 libcrypto)
feedline_module(sndfile sndfile>=1.0.31 libmpg123)
if(TARGET feedline_remote)
  # A RUNPATH would hide the program's search path from the module but not from libcurl. Under conda's
  # Python they would then take libcrypto and libssl from different OpenSSLs, which fails to load.
  target_link_options(feedline_remote PRIVATE LINKER:--disable-new-dtags)
endif()
include(cmake/Ffmpeg.cmake)
