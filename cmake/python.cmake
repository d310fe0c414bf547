# What the wheel holds beside python/lamina2d: the core, and the code that is made from its headers.

find_package(Python REQUIRED COMPONENTS Interpreter)

# A wheel cannot hold the links that a version would bring.
set_property(TARGET lamina_shared PROPERTY VERSION)
set_property(TARGET lamina_shared PROPERTY SOVERSION)

file(GLOB python_inputs include/lamina/*.h python/generator/*.py python/lamina2d/*.py)
set(python_outputs ${PROJECT_BINARY_DIR}/_ffi.py ${PROJECT_BINARY_DIR}/_generated.py)
add_custom_command(
  OUTPUT ${python_outputs}
  COMMAND Python::Interpreter -B -m generator ${PROJECT_BINARY_DIR} $<TARGET_FILE_NAME:lamina_shared>
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/python
  DEPENDS ${python_inputs}
  VERBATIM)
add_custom_target(lamina_python ALL DEPENDS ${python_outputs} lamina_shared)
install(FILES ${python_outputs} $<TARGET_FILE:lamina_shared> DESTINATION lamina2d)
