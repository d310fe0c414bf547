cmake_minimum_required(VERSION 3.21)
project(
  lamina
  VERSION 0.2.0
  DESCRIPTION "2D rigid bodies of any outline"
  LANGUAGES C)

option(LAMINA_IO "Build lamina_io and the program, which need third-party packages" ${PROJECT_IS_TOP_LEVEL})
option(LAMINA_TESTS "Build the tests, which need cmocka and GEOS" ${LAMINA_IO})
option(LAMINA_EXAMPLES "Build the examples" ${PROJECT_IS_TOP_LEVEL})
option(LAMINA_SHARED "Build shared libraries beside the static ones" ${PROJECT_IS_TOP_LEVEL})
option(LAMINA_INSTALL "Add the rules for cmake --install and CPack" ${PROJECT_IS_TOP_LEVEL})
option(LAMINA_BENCH "Build the benchmark, which needs GEOS and uses the other engines that are installed" OFF)
option(LAMINA_PYTHON "Build the Python package. pip sets this." OFF)
option(LAMINA_THREADS "Include the built-in pool of threads" ON)
option(LAMINA_FUZZ "Build the fuzzers beside the tests, which needs clang" OFF)
option(LAMINA_WERROR "Treat warnings as errors" OFF)
set(LAMINA_SANITIZE
    ""
    CACHE STRING "Sanitizers, as given to -fsanitize: address,undefined or thread")
set(LAMINA_TEST_FLAGS
    ""
    CACHE STRING "Compiler options for the tests' own code, such as -O0 for a quicker build")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE
        Release
        CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
  endif()
endif()

# The sources of every target are found by pattern, so adding a file needs no edit here.
include(cmake/compiler.cmake)
include(cmake/library.cmake)
include(cmake/core.cmake)
if(LAMINA_IO)
  include(cmake/io.cmake)
endif()
if(LAMINA_INSTALL)
  include(cmake/install.cmake)
endif()
if(LAMINA_PYTHON)
  include(cmake/python.cmake)
endif()
if(LAMINA_EXAMPLES OR LAMINA_TESTS)
  include(cmake/examples.cmake)
endif()
if(LAMINA_EXAMPLES)
  lamina_add_examples(example examples)
endif()
if(LAMINA_BENCH)
  include(cmake/bench.cmake)
endif()
if(LAMINA_TESTS)
  include(cmake/tests.cmake)
  include(cmake/release.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND LAMINA_IO)
  include(cmake/docs.cmake)
endif()
