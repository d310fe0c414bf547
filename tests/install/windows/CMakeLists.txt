# The program that prints hashes, as Visual Studio would build it: from Lamina's source, and from the zip in PACKAGE.
cmake_minimum_required(VERSION 3.21)
project(windows C)

set(root ${PROJECT_SOURCE_DIR}/../../..)
set(LAMINA_SHARED ON)
add_subdirectory(${root} lamina)

set(sources ${root}/tests/cross/hash.c ${root}/tests/support/yard.c)
include_directories(${root}/tests ${root}/src)
add_compile_definitions(_CRT_SECURE_NO_WARNINGS)

add_executable(from_source ${sources})
target_link_libraries(from_source PRIVATE lamina::lamina)

add_executable(from_package ${sources})
target_include_directories(from_package PRIVATE ${PACKAGE}/include)
target_compile_definitions(from_package PRIVATE LAM_SHARED)
target_link_libraries(from_package PRIVATE ${PACKAGE}/lib/lamina.lib)
