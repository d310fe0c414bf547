# The program that draws the manual's figures, and the tests that keep the manual true.

add_executable(lamina_figures EXCLUDE_FROM_ALL tools/figures/main.c tools/figures/sheet.c)
target_link_libraries(lamina_figures PRIVATE lamina)

# A sanitizer or a fuzzer would need its own options in the script's calls of the compiler.
if(LAMINA_TESTS AND NOT LAMINA_SANITIZE AND NOT LAMINA_FUZZ)
  add_test(NAME docs/api COMMAND sh ${PROJECT_SOURCE_DIR}/tools/api.sh check)
  add_test(NAME docs/links COMMAND sh ${PROJECT_SOURCE_DIR}/tests/docs/links.sh)
  add_test(NAME docs/code
           COMMAND sh ${PROJECT_SOURCE_DIR}/tests/docs/code.sh $<TARGET_FILE:lamina_cli> ${CMAKE_C_COMPILER}
                   $<TARGET_FILE:lamina_io> $<TARGET_FILE:lamina> ${lamina_io_packages_LINK_LIBRARIES} -ldl -lm -pthread)
  set_tests_properties(docs/code PROPERTIES TIMEOUT 300)
endif()
