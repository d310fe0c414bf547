# Each examples/NAME.c becomes the program examples/NAME in the build folder.

file(GLOB example_sources CONFIGURE_DEPENDS examples/*.c)
foreach(source IN LISTS example_sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY examples)
  target_link_libraries(example_${name} PRIVATE lamina)
endforeach()

# The game is built only where SDL2 is installed.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(lamina_sdl2 QUIET IMPORTED_TARGET sdl2>=2.0.10)
endif()
if(lamina_sdl2_FOUND)
  file(GLOB game_sources CONFIGURE_DEPENDS examples/game/*.c)
  add_executable(example_game ${game_sources})
  set_target_properties(example_game PROPERTIES OUTPUT_NAME game RUNTIME_OUTPUT_DIRECTORY examples)
  target_link_libraries(example_game PRIVATE lamina PkgConfig::lamina_sdl2)
endif()
