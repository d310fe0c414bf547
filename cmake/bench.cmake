# The benchmark: a driver, and one runner for each engine that is installed. All see only Lamina's public headers.

if(NOT LAMINA_IO)
  message(FATAL_ERROR "LAMINA_BENCH needs LAMINA_IO, for fonts")
endif()
pkg_check_modules(lamina_bench_packages REQUIRED IMPORTED_TARGET geos>=3.10 jansson)

add_library(lamina_bench_scene STATIC bench/common/scene.c)
target_include_directories(lamina_bench_scene PUBLIC bench include)
target_link_libraries(lamina_bench_scene PUBLIC m)
add_library(lamina_bench_outline STATIC bench/common/outline.c)
target_link_libraries(lamina_bench_outline PUBLIC lamina_bench_scene lamina)
add_library(lamina_bench_runner OBJECT bench/engines/runner.c)
target_link_libraries(lamina_bench_runner PUBLIC lamina_bench_scene)

file(GLOB bench_sources CONFIGURE_DEPENDS bench/driver/*.c)
add_executable(lamina_bench ${bench_sources})
target_link_libraries(lamina_bench PRIVATE lamina_bench_outline lamina_io PkgConfig::lamina_bench_packages)

# Builds an adapter in bench/engines against the libraries that follow, and tells the driver where it is.
function(lamina_add_engine source)
  cmake_path(GET source STEM name)
  add_executable(lamina_bench_${name} bench/engines/${source})
  set_target_properties(lamina_bench_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY bench)
  target_link_libraries(lamina_bench_${name} PRIVATE lamina_bench_runner ${ARGN})
  target_compile_definitions(lamina_bench PRIVATE BENCH_PROGRAM_${name}="$<TARGET_FILE:lamina_bench_${name}>")
  add_dependencies(lamina_bench lamina_bench_${name})
endfunction()

lamina_add_engine(lamina.c lamina_bench_outline)

# 3.2 is the first with threads of its own.
find_package(box2d 3.2 CONFIG QUIET)
if(box2d_FOUND)
  find_package(Threads REQUIRED)
  lamina_add_engine(box2d3.c box2d::box2d Threads::Threads)
endif()

# Its flags are taken as they are: a search for the library by name could find that of Box2D 3.
pkg_check_modules(lamina_box2d2 QUIET box2d<3)
if(lamina_box2d2_FOUND)
  enable_language(CXX)
  lamina_add_engine(box2d2.cpp ${lamina_box2d2_LDFLAGS})
  target_include_directories(lamina_bench_box2d2 SYSTEM PRIVATE ${lamina_box2d2_INCLUDE_DIRS})
endif()

find_path(LAMINA_CHIPMUNK_INCLUDE chipmunk/chipmunk.h)
find_library(LAMINA_CHIPMUNK_LIBRARY chipmunk)
if(LAMINA_CHIPMUNK_INCLUDE AND LAMINA_CHIPMUNK_LIBRARY)
  lamina_add_engine(chipmunk.c ${LAMINA_CHIPMUNK_LIBRARY})
  target_include_directories(lamina_bench_chipmunk SYSTEM PRIVATE ${LAMINA_CHIPMUNK_INCLUDE})
endif()
