# Static and shared libraries from one set of objects, so that each source is compiled once.

include(GNUInstallDirs)

# Makes lamina::NAME, which is static, and with LAMINA_SHARED lamina::NAME_shared, from the objects that follow.
function(lamina_add_library target name)
  set(includes $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  add_library(${target} STATIC ${ARGN})
  add_library(lamina::${name} ALIAS ${target})
  target_include_directories(${target} INTERFACE ${includes})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  if(NOT LAMINA_SHARED)
    return()
  endif()

  add_library(${target}_shared SHARED ${ARGN})
  add_library(lamina::${name}_shared ALIAS ${target}_shared)
  target_include_directories(${target}_shared INTERFACE ${includes})
  target_compile_definitions(${target}_shared INTERFACE $<$<PLATFORM_ID:Windows>:LAM_SHARED>)
  # Callers hold the public structs, which may grow with each minor version, so a binary fits only its own.
  set_target_properties(
    ${target}_shared
    PROPERTIES EXPORT_NAME ${name}_shared
               OUTPUT_NAME ${target}
               VERSION ${PROJECT_VERSION}
               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # There the import library is NAME.lib too.
  if(MSVC)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${target}_static)
  endif()
  # A sanitizer's own symbols come from the program.
  if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT LAMINA_SANITIZE AND NOT LAMINA_FUZZ)
    target_link_options(${target}_shared PRIVATE LINKER:--no-undefined)
  endif()
endfunction()

# Exports what the headers that `umbrella` includes declare with LAM_API. With __declspec(dllexport) in the objects,
# every program that linked the static library would export them too.
function(lamina_export_from_dll target umbrella)
  file(STRINGS ${umbrella} headers REGEX "^#include \"lamina/")
  list(TRANSFORM headers REPLACE "^#include \"(.*)\".*" "${PROJECT_SOURCE_DIR}/include/\\1")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${umbrella} ${headers})
  set(names "")
  foreach(header IN LISTS headers)
    file(READ ${header} text)
    string(REGEX MATCHALL "\nLAM_API [^(]*" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ *\n](lam_[a-z0-9_]+)$" "\\1")
    list(APPEND names ${declarations})
  endforeach()
  list(JOIN names "\n" names)
  file(CONFIGURE OUTPUT ${target}.def CONTENT "EXPORTS\n${names}\n")
  target_sources(${target} PRIVATE ${PROJECT_BINARY_DIR}/${target}.def)
  # MinGW's runtime goes inside, so that the DLL needs only what Windows has.
  target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static>)
endfunction()
