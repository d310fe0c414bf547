# A project that builds Lamina itself, from the git address in URL or else from the folder in FOLDER.
cmake_minimum_required(VERSION 3.21)
project(user C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(URL)
  include(FetchContent)
  FetchContent_Declare(lamina GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(lamina)
else()
  add_subdirectory(${FOLDER} lamina)
endif()

add_executable(hello ../hello.c)
target_link_libraries(hello PRIVATE lamina::lamina)
