# Instrumented builds. One with FEEDLINE_FUZZ serves both the C++ tests and the fuzzers.
set(FEEDLINE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(FEEDLINE_FUZZ "Build the fuzzers too, which needs Clang and the address sanitizer" OFF)

if(FEEDLINE_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fsanitize=${FEEDLINE_SANITIZE};-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=${FEEDLINE_SANITIZE})
else()
  # Not with sanitizers, whose runtime Clang links into programs only.
  set(no_undefined_symbols LINKER:--no-undefined)
endif()

if(FEEDLINE_FUZZ)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_compile_options(-fsanitize=fuzzer-no-link
    -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/cmake/fuzzed_code.txt
    -fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/trusted_code.txt
    # Paths would then depend on where the stack lies, and a seeded run would not repeat.
    -fno-sanitize-coverage=stack-depth
    # Checks as calls compile sooner, and run slower.
    -fsanitize-address-outline-instrumentation)
endif()

# Optimizing doubles the time that this build takes, so it is kept for loops over pixels.
function(feedline_optimize_when_fuzzing)
  if(FEEDLINE_FUZZ)
    set_property(${ARGN} APPEND PROPERTY
      COMPILE_OPTIONS -O1 -fno-sanitize-address-outline-instrumentation)
  endif()
endfunction()
