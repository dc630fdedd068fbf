# Most of a small file's build time goes into its headers, so each folder of a target is compiled as
# one file. Names that are local to a file must therefore be unique within its folder.
option(FEEDLINE_UNITY "Compile folders as one file; turn it off for quicker rebuilds" ON)

function(feedline_join_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${FEEDLINE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  # Tuned loops are left to compile as they were measured.
  list(FILTER sources EXCLUDE REGEX "/src/(kernels|codecs/jpeg)/")
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target\\.h")
    if(NOT includes_itself)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()
