# Files, fonts and pictures, and the program. Both see only the core's public headers.

# tools/packages.sh names the Debian package for each of these.
set(io_packages jansson cairo freetype2 libpng cgif)

find_package(PkgConfig REQUIRED)
pkg_check_modules(lamina_io_packages REQUIRED IMPORTED_TARGET ${io_packages})

file(GLOB_RECURSE io_sources CONFIGURE_DEPENDS io/*.c)
add_library(lamina_io STATIC ${io_sources})
add_library(lamina::io ALIAS lamina_io)
target_include_directories(lamina_io PRIVATE io)
target_link_libraries(lamina_io PUBLIC lamina PRIVATE PkgConfig::lamina_io_packages)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(lamina_cli ${cli_sources})
set_target_properties(lamina_cli PROPERTIES OUTPUT_NAME lamina)
target_link_libraries(lamina_cli PRIVATE lamina_io PkgConfig::lamina_io_packages)
