# What cmake --install copies, and the packages that CPack makes of it. An installation can be moved as a whole.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lamina)

# Each has a file of its own, so that the package can leave out one whose dependencies are missing.
foreach(target lamina lamina_shared lamina_io lamina_io_shared)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT ${target})
    install(EXPORT ${target} NAMESPACE lamina:: FILE ${target}-target.cmake DESTINATION ${package_folder})
  endif()
endforeach()
# MinGW's import library is not in Microsoft's format, so a project in Visual Studio gets one of its own.
find_program(LAMINA_DLLTOOL llvm-dlltool)
if(MINGW AND LAMINA_SHARED AND LAMINA_DLLTOOL)
  add_custom_command(
    OUTPUT lamina.lib
    COMMAND ${LAMINA_DLLTOOL} -m i386:x86-64 -d lamina_shared.def -D $<TARGET_FILE_NAME:lamina_shared> -l lamina.lib
    DEPENDS ${PROJECT_BINARY_DIR}/lamina_shared.def)
  add_custom_target(lamina_import_library ALL DEPENDS lamina.lib)
  install(FILES ${PROJECT_BINARY_DIR}/lamina.lib TYPE LIB)
endif()
install(DIRECTORY include/lamina TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/lamina RENAME copyright)

set(uses_threads OFF)
if(Threads::Threads IN_LIST core_needs)
  set(uses_threads ON)
endif()
list(JOIN io_packages " " io_package_names)
configure_file(cmake/lamina-config.cmake.in lamina-config.cmake @ONLY)
# Source that is written against one release builds with every later one.
write_basic_package_version_file(lamina-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/lamina-config.cmake ${PROJECT_BINARY_DIR}/lamina-config-version.cmake
        DESTINATION ${package_folder})

# Installs NAME.pc. Its paths start from its own folder.
function(lamina_install_pkg_config name library description requires requires_private private_flags)
  file(RELATIVE_PATH to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/lamina.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(thread_flag "")
if(uses_threads)
  set(thread_flag -pthread)
endif()
lamina_install_pkg_config(lamina lamina "${PROJECT_DESCRIPTION}" "" "" "${thread_flag}")

if(LAMINA_IO)
  list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE dl_flag)
  lamina_install_pkg_config(lamina-io lamina_io "Scenes, art, text and pictures for Lamina" "lamina = ${PROJECT_VERSION}"
                            "${io_package_names}" "${dl_flag}")
  if(LAMINA_SHARED)
    # A program's own search path is not used for the libraries of its libraries.
    set_target_properties(lamina_io_shared PROPERTIES INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>)
  endif()

  install(TARGETS lamina_cli)
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(
      OUTPUT lamina.1
      COMMAND sh ${PROJECT_SOURCE_DIR}/tools/manual.sh $<TARGET_FILE:lamina_cli> lamina.1
      DEPENDS lamina_cli tools/manual.sh
      VERBATIM)
    add_custom_target(lamina_manual ALL DEPENDS lamina.1)
    install(FILES ${PROJECT_BINARY_DIR}/lamina.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  endif()
  find_program(LAMINA_SHLIBDEPS dpkg-shlibdeps)
  if(LAMINA_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    list(APPEND CPACK_GENERATOR DEB)
  endif()
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The Lamina authors")
  set(CPACK_PACKAGE_DESCRIPTION "A physics engine for concave bodies with holes: libraries, headers and a program.")
  string(TOLOWER lamina-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  if(LAMINA_IO)
    # dpkg-shlibdeps cannot see the libraries that are loaded on first use.
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "libcairo2, librsvg2-2, libgdk-pixbuf-2.0-0, libfontconfig1, libraqm0")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, fonts-noto-color-emoji, webp-pixbuf-loader, ffmpeg")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS
        "pkg-config, libglib2.0-dev, libjansson-dev, libfreetype-dev, libpng-dev, libcgif-dev, libexpat1-dev, zlib1g-dev")
  endif()
  include(CPack)
endif()
