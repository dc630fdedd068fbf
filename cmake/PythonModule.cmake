# The module feedline._core. In a build folder it is put under python/, beside links to the
# package's sources, so PYTHONPATH=BUILD/python runs the checkout with nothing installed.
execute_process(COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS src/bindings/*.cpp)
# STABLE_ABI acts only in a wheel that asks for it, as pyproject.toml does.
nanobind_add_module(_core STABLE_ABI NB_SUPPRESS_WARNINGS NB_DOMAIN feedline ${binding_sources})
feedline_join_folders(_core)
target_include_directories(_core SYSTEM PRIVATE third_party)
target_link_libraries(_core PRIVATE feedline feedline_internal)
add_dependencies(_core feedline_modules)
# With RPATH, unlike RUNPATH, the interpreter's own search path still applies. In a conda
# environment that finds its newer libstdc++, without which a later `import torch` fails.
target_link_options(_core PRIVATE LINKER:--disable-new-dtags
  "LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/python_exports.map")
set_target_properties(_core PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/python/feedline"
  INSTALL_RPATH "$ORIGIN/lib")

if(SKBUILD)
  install(TARGETS _core LIBRARY DESTINATION .)
  include(cmake/Licences.cmake)
else()
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/python/feedline")
  file(GLOB entries CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/python/feedline"
    python/feedline/*)
  list(REMOVE_ITEM entries __pycache__)
  foreach(entry IN LISTS entries)
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/python/feedline/${entry}"
      "${PROJECT_BINARY_DIR}/python/feedline/${entry}" SYMBOLIC)
  endforeach()
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/python/feedline/include"
    SYMBOLIC)
endif()
