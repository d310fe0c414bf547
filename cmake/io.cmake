# Files, fonts and pictures, and the program. Both see only the core's public headers.

# tools/packages.sh names the Debian package for each of these.
set(io_packages glib-2.0 jansson freetype2 libpng cgif expat zlib)
# These are loaded on first use, so only their headers are needed here.
set(io_loaded_packages cairo librsvg-2.0 gdk-pixbuf-2.0 fontconfig fribidi raqm)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lamina_io_packages REQUIRED IMPORTED_TARGET ${io_packages})
pkg_check_modules(lamina_io_loaded_packages REQUIRED IMPORTED_TARGET ${io_loaded_packages})

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.c)
add_library(lamina_io_objects OBJECT ${io_sources})
target_include_directories(lamina_io_objects PRIVATE include io)
target_include_directories(lamina_io_objects SYSTEM PRIVATE ${lamina_io_loaded_packages_INCLUDE_DIRS})
target_link_libraries(lamina_io_objects PRIVATE PkgConfig::lamina_io_packages)

set(io_needs PkgConfig::lamina_io_packages ${CMAKE_DL_LIBS})
lamina_add_library(lamina_io io $<TARGET_OBJECTS:lamina_io_objects>)
target_link_libraries(lamina_io PUBLIC lamina PRIVATE ${io_needs})
if(LAMINA_SHARED)
  target_link_libraries(lamina_io_shared PUBLIC lamina_shared PRIVATE ${io_needs})
endif()

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(lamina_cli ${cli_sources})
set_target_properties(lamina_cli PROPERTIES OUTPUT_NAME lamina)
target_link_libraries(lamina_cli PRIVATE lamina_io PkgConfig::lamina_io_packages)
