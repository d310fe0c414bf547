# Builds a folder of examples: the present ones, or those of a release.

# The game is built only where SDL2 is installed. In a cross build, pkg-config would find the host's.
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(lamina_sdl2 QUIET IMPORTED_TARGET sdl2>=2.0.18)
endif()

# Each FOLDER/NAME.c, and FOLDER/game, becomes the target PREFIX_NAME and the program FOLDER/NAME in the build folder.
# The names are left in PREFIX_names.
function(lamina_add_examples prefix folder)
  set(names "")
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    file(STRINGS ${source} needs_io REGEX "^#include <lamina/io\\.h>")
    if(needs_io AND NOT LAMINA_IO)
      continue()
    endif()
    add_executable(${prefix}_${name} ${source})
    if(needs_io)
      target_link_libraries(${prefix}_${name} PRIVATE lamina_io)
    endif()
    list(APPEND names ${name})
  endforeach()

  if(lamina_sdl2_FOUND AND LAMINA_IO)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/game/*.c)
    add_executable(${prefix}_game ${sources})
    target_link_libraries(${prefix}_game PRIVATE lamina_io PkgConfig::lamina_sdl2)
    target_compile_definitions(${prefix}_game PRIVATE GAME_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/${folder}/game")
    list(APPEND names game)
  endif()

  foreach(name IN LISTS names)
    set_target_properties(${prefix}_${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${folder})
    target_link_libraries(${prefix}_${name} PRIVATE lamina)
  endforeach()
  set(${prefix}_names ${names} PARENT_SCOPE)
endfunction()
