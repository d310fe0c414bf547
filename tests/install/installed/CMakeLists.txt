# A project that finds an installed Lamina.
cmake_minimum_required(VERSION 3.21)
project(user C)
find_package(lamina 99 QUIET)
if(lamina_FOUND)
  message(FATAL_ERROR "Lamina ${lamina_VERSION} was taken for a later release")
endif()
# The first release's number, which every later one must accept.
find_package(lamina 0.1 REQUIRED COMPONENTS ${COMPONENTS})
message(STATUS "Lamina is ${lamina_VERSION}")

foreach(name lamina lamina_shared)
  add_executable(hello_${name} ../hello.c)
  target_link_libraries(hello_${name} PRIVATE lamina::${name})
endforeach()
foreach(name IN LISTS COMPONENTS)
  add_executable(scene_${name} ../scene.c)
  target_link_libraries(scene_${name} PRIVATE lamina::${name})
endforeach()
