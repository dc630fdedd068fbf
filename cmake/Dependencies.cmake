# Finds what the build needs, and names all that is missing at once, with Debian's packages.
# This file is read before project(), which would stop at a missing compiler with less to say.

set(library_packages
  libfmt-dev libhwy-dev libjpeg-dev libsimdjson-dev zlib1g-dev libdeflate-dev libwebp-dev libisal-dev)

function(fail_for_packages)
  list(JOIN ARGN " " packages)
  # CMake leaves indented lines as they are.
  message(FATAL_ERROR
    " feedline cannot be built, since packages are missing. On Debian 12, Ubuntu 24.04 and later:\n"
    "   apt install ${packages}\n"
    " On other systems, install their equivalents. These others are optional:\n"
    "   libtiff-dev (TIFF), libopenjp2-7-dev (JPEG 2000), libavif-dev (AVIF),\n"
    "   libsndfile1-dev libmpg123-dev (audio), libavformat-dev libswscale-dev (video),\n"
    "   libcurl4-openssl-dev libssl-dev (s3:// and https://)\n"
    " A released wheel needs no compiler; see docs/installing.md.\n")
endfunction()

function(feedline_expect_compiler)
  if(CMAKE_CXX_COMPILER OR CMAKE_TOOLCHAIN_FILE OR DEFINED ENV{CMAKE_TOOLCHAIN_FILE})
    return()
  endif()
  separate_arguments(chosen UNIX_COMMAND "$ENV{CXX}")
  find_program(compiler NAMES ${chosen} c++ g++ clang++ NO_CACHE)
  if(NOT compiler)  # Without one, nothing else can be looked for.
    if(FEEDLINE_PYTHON)
      set(python python3-dev)
    endif()
    fail_for_packages(g++ pkg-config ${library_packages} ${python})
  endif()
endfunction()

macro(note_missing found package)
  if(NOT ${found})
    list(APPEND missing_packages ${package})
  endif()
endmacro()

macro(feedline_find_dependencies)
  set(missing_packages "")
  find_package(Threads REQUIRED)
  # Not from a conda environment that is merely on the PATH: its headers would shadow those of the
  # libraries that are found elsewhere. CMAKE_PREFIX_PATH can still choose it for all of them.
  find_package(fmt QUIET NO_SYSTEM_ENVIRONMENT_PATH)
  note_missing(fmt_FOUND libfmt-dev)
  find_package(hwy QUIET NO_SYSTEM_ENVIRONMENT_PATH)
  note_missing(hwy_FOUND libhwy-dev)
  find_package(simdjson QUIET NO_SYSTEM_ENVIRONMENT_PATH)
  note_missing(simdjson_FOUND libsimdjson-dev)
  find_package(JPEG QUIET)
  note_missing(JPEG_FOUND libjpeg-dev)
  find_package(ZLIB QUIET)
  note_missing(ZLIB_FOUND zlib1g-dev)
  find_package(PkgConfig QUIET)
  note_missing(PKG_CONFIG_FOUND pkg-config)
  pkg_check_modules(deflate QUIET libdeflate)
  note_missing(deflate_FOUND libdeflate-dev)
  pkg_check_modules(webp QUIET libwebp libwebpdemux)
  note_missing(webp_FOUND libwebp-dev)
  pkg_check_modules(isal QUIET IMPORTED_TARGET libisal)
  note_missing(isal_FOUND libisal-dev)
  if(FEEDLINE_PYTHON)
    find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module
      ${SKBUILD_SABI_COMPONENT})
    note_missing(Python_FOUND python3-dev)
  endif()
  if(missing_packages)
    fail_for_packages(${missing_packages})
  endif()
  pkg_check_modules(codecs QUIET REQUIRED IMPORTED_TARGET libdeflate libwebp libwebpdemux)
endmacro()
