# The C API, used from strict C99. A program that lacks what it needs exits with 77: skipped.
function(add_c_test name)
  add_executable(test_c_${name} ${name}.c)
  set_target_properties(test_c_${name} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
  target_compile_options(test_c_${name} PRIVATE
    -O1 -Wall -Wextra -Wpedantic $<$<BOOL:${FEEDLINE_WERROR}>:-Werror>)
  target_link_libraries(test_c_${name} PRIVATE feedline Threads::Threads)
  if(FEEDLINE_SANITIZE)  # The library needs the sanitizers' runtime for C++.
    set_target_properties(test_c_${name} PROPERTIES LINKER_LANGUAGE CXX)
  endif()
  add_test(NAME c_${name} COMMAND test_c_${name} ${ARGN})
  set_tests_properties(c_${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 120)
endfunction()

add_c_test(graph)
add_c_test(feeding)
add_c_test(refusals)
add_c_test(dali_api "${PROJECT_SOURCE_DIR}/tests/python/data/dali")

if(FEEDLINE_WITH_CUDA)
  add_c_test(gpu)
  target_link_libraries(test_c_gpu PRIVATE CUDA::cudart_static)
endif()

if(FEEDLINE_PYTHON)
  set(serialized "${CMAKE_CURRENT_BINARY_DIR}/from_python.feedline")
  add_test(NAME c_serialize_in_python
    COMMAND "${Python_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/from_python.py" "${serialized}")
  set_tests_properties(c_serialize_in_python PROPERTIES
    FIXTURES_SETUP serialized ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()
add_c_test(from_python ${serialized})
set_tests_properties(c_from_python PROPERTIES FIXTURES_REQUIRED serialized)
