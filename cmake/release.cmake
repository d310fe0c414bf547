# The tests that hold the library to what was released, and the one that keeps its version the same everywhere.

add_test(NAME release/frozen COMMAND ${CMAKE_COMMAND} -P tests/release/frozen.cmake WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

lamina_add_examples(release tests/release/0.1/examples)
if(NOT CMAKE_CROSSCOMPILING)
  foreach(name IN LISTS release_names)
    add_test(NAME release/0.1/${name} COMMAND sh ${PROJECT_SOURCE_DIR}/tests/release/examples.sh $<TARGET_FILE:release_${name}>)
    set_tests_properties(release/0.1/${name} PROPERTIES TIMEOUT 300)
  endforeach()
endif()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS package.json)
file(READ package.json npm_package)
string(JSON npm_version GET "${npm_package}" version)
target_compile_definitions(release_version_test PRIVATE PROJECT_VERSION="${PROJECT_VERSION}" NPM_VERSION="${npm_version}")
