# Puts into a wheel the licences of what is compiled into it from outside this repository.
# tools/repair_wheel.py adds those of the libraries that it bundles, and refuses a wheel that lacks one.
set(FEEDLINE_CUDA_LICENSE "" CACHE FILEPATH "The CUDA toolkit's licence, if it is not found")

# Installs the first file that the patterns match.
function(install_licence name)
  foreach(pattern IN LISTS ARGN)
    file(GLOB found "${pattern}")
    if(found)
      list(GET found 0 first)
      file(REAL_PATH "${first}" first)
      install(FILES "${first}" DESTINATION "${SKBUILD_METADATA_DIR}/licenses/third_party/${name}"
        RENAME LICENSE)
      return()
    endif()
  endforeach()
endfunction()

install_licence(nanobind "${NB_DIR}/../nanobind-*.dist-info/licenses/LICENSE"
  "${NB_DIR}/../nanobind-*.dist-info/LICENSE" "${NB_DIR}/LICENSE")

# nanobind's hash table has its licence only at the top of its header.
set(robin_map "${NB_DIR}/ext/robin_map/include/tsl/robin_map.h")
if(EXISTS "${robin_map}")
  file(READ "${robin_map}" text)
  string(FIND "${text}" "#ifndef" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  file(WRITE "${PROJECT_BINARY_DIR}/robin_map.txt" "${text}")
  install_licence(robin_map "${PROJECT_BINARY_DIR}/robin_map.txt")
endif()

if(FEEDLINE_WITH_CUDA)
  # Toolkits come from an installer, from apt or from Python packages.
  cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
  set(version ${CUDAToolkit_VERSION_MAJOR}-${CUDAToolkit_VERSION_MINOR})
  function(install_toolkit_licence name deb wheel)
    install_licence(${name} ${FEEDLINE_CUDA_LICENSE} "/usr/share/doc/${deb}-${version}/copyright"
      "${toolkit}/*/${wheel}*.dist-info/licenses/License.txt"
      "${toolkit}/../../${wheel}*.dist-info/licenses/License.txt" "${toolkit}/EULA.txt")
  endfunction()
  install_toolkit_licence(cuda_runtime cuda-cudart nvidia_cuda_runtime)
  install_toolkit_licence(nvtx cuda-nvtx nvidia_nvtx)
endif()
