# Each tests/FOLDER/NAME_test.c becomes the target FOLDER_NAME_test and the CTest test FOLDER/NAME.

enable_testing()
separate_arguments(test_options NATIVE_COMMAND "${LAMINA_TEST_FLAGS}")
add_compile_options(${test_options})
# It compares every pair of edges, which takes longer than optimising it does.
set_source_files_properties(tests/overlap/crossings_test.c PROPERTIES COMPILE_OPTIONS -O2)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(lamina_test_support STATIC ${support_sources})
target_include_directories(lamina_test_support PUBLIC tests)
target_link_libraries(lamina_test_support PUBLIC lamina lamina_internal)
target_compile_definitions(lamina_test_support PUBLIC LAMINA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      LAMINA_PROGRAM="${PROJECT_BINARY_DIR}/lamina"
                                                      LAMINA_LOCALES="${PROJECT_BINARY_DIR}/locales")

# Another platform's packages are seldom at hand, so a cross build has a stand-in for cmocka, and no GEOS.
if(CMAKE_CROSSCOMPILING)
  target_sources(lamina_test_support PRIVATE tests/cross/cmocka.c)
  target_include_directories(lamina_test_support PUBLIC tests/cross)
  target_link_libraries(lamina_test_support PUBLIC -pthread)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(lamina_test_packages REQUIRED IMPORTED_TARGET cmocka geos)
  target_link_libraries(lamina_test_support PUBLIC PkgConfig::lamina_test_packages)
endif()

# Prints the hashes of a fixed world, for comparing one build with another.
add_executable(lamina_hash tests/cross/hash.c)
target_link_libraries(lamina_hash PRIVATE lamina_test_support)

if(LAMINA_SHARED)
  add_test(NAME api/symbols COMMAND sh ${PROJECT_SOURCE_DIR}/tests/api/symbols.sh check $<TARGET_FILE:lamina_shared>
                                    $<$<BOOL:${LAMINA_IO}>:${PROJECT_BINARY_DIR}/liblamina_io${CMAKE_SHARED_LIBRARY_SUFFIX}>
           COMMAND_EXPAND_LISTS)
  set_tests_properties(api/symbols PROPERTIES ENVIRONMENT "NM=${CMAKE_NM};OBJDUMP=${CMAKE_OBJDUMP}")
endif()

# The stress program runs its random worlds from scene files. CTest takes a quick slice of the seeds.
if(LAMINA_IO)
  file(GLOB stress_sources CONFIGURE_DEPENDS tests/stress/*.c)
  list(FILTER stress_sources EXCLUDE REGEX "(/main|_test)\\.c$")
  add_library(lamina_stress_parts STATIC ${stress_sources})
  target_link_libraries(lamina_stress_parts PUBLIC lamina_test_support lamina_io)
  add_executable(lamina_stress tests/stress/main.c)
  target_link_libraries(lamina_stress PRIVATE lamina_stress_parts)
  add_test(NAME stress/slice COMMAND lamina_stress --seeds 100)
  set_tests_properties(stress/slice PROPERTIES TIMEOUT 300)
endif()

# Plays the example game under Xvfb. The script reports a skip if it is given no program, or finds no Xvfb.
add_test(NAME examples/game COMMAND sh ${PROJECT_SOURCE_DIR}/tests/examples/game.sh
                                    $<$<TARGET_EXISTS:example_game>:${PROJECT_BINARY_DIR}/examples/game>)
set_tests_properties(examples/game PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)

# The tests that start threads have their own target and label, so that a ThreadSanitizer build can take just those.
add_custom_target(thread_tests)

file(GLOB_RECURSE test_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*_test.c)
if(NOT LAMINA_IO)
  list(FILTER test_files EXCLUDE REGEX "^(io|cli|stress)/")
endif()

foreach(file IN LISTS test_files)
  if(CMAKE_CROSSCOMPILING)
    file(STRINGS tests/${file} needs_geos REGEX "^#include .*(geos_c|oracle)\\.h")
    if(needs_geos)
      continue()
    endif()
  endif()
  string(REGEX REPLACE "_test\\.c$" "" name ${file})
  string(MAKE_C_IDENTIFIER ${name}_test target)
  add_executable(${target} tests/${file})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  target_link_libraries(${target} PRIVATE lamina_test_support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)

  if(name MATCHES "^(io|cli)/")
    target_include_directories(${target} PRIVATE io)
    target_link_libraries(${target} PRIVATE lamina_io PkgConfig::lamina_io_packages PkgConfig::lamina_io_loaded_packages)
  endif()
  if(name MATCHES "^cli/")
    add_dependencies(${target} lamina_cli)
  endif()
  if(name MATCHES "^stress/")
    target_link_libraries(${target} PRIVATE lamina_stress_parts)
  endif()
  if(name MATCHES "thread|parallel")
    add_dependencies(thread_tests ${target})
    set_tests_properties(${name} PROPERTIES LABELS threads)
  endif()
endforeach()

# A locale that few machines have installed.
find_program(LAMINA_LOCALEDEF localedef)
if(LAMINA_IO AND LAMINA_LOCALEDEF AND EXISTS /usr/share/i18n/locales/ps_AF)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/locales)
  add_custom_command(OUTPUT locales/ps_AF.UTF-8/LC_NUMERIC COMMAND ${LAMINA_LOCALEDEF} -i ps_AF -f UTF-8 locales/ps_AF.UTF-8)
  target_sources(io_scene_scene_test PRIVATE locales/ps_AF.UTF-8/LC_NUMERIC)
endif()

# Each tests/fuzz/NAME_fuzz.c becomes the libFuzzer program NAME_fuzz.
if(LAMINA_FUZZ)
  file(GLOB fuzz_files CONFIGURE_DEPENDS tests/fuzz/*_fuzz.c)
  foreach(file IN LISTS fuzz_files)
    get_filename_component(target ${file} NAME_WE)
    add_executable(${target} ${file})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(${target} PRIVATE lamina_test_support $<TARGET_NAME_IF_EXISTS:lamina_io>)
  endforeach()
endif()
