# Compiler settings for every target of this project. They do not reach a project that includes it.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# A project that includes this one, and says nothing of optimisation, should not get an engine ten times too slow.
if(NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
  add_compile_options($<$<CONFIG:>:-O2>)
endif()
# Nor should its -ffast-math remove the checks for NaN. This resets the next two options, so it comes first.
add_compile_options(-fno-fast-math)

# A fused multiply-add rounds once where other processors round twice, and results must have the same bits everywhere.
add_compile_options(-ffp-contract=off)
# Lets sqrt be one instruction.
add_compile_options(-fno-math-errno)
# gcc packs a lam_vec2 argument into one register by way of the stack, and the stall triples the cost of a short call.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
if(LAMINA_WERROR)
  add_compile_options(-Werror)
endif()

if(LAMINA_SANITIZE)
  add_compile_options(-fsanitize=${LAMINA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LAMINA_SANITIZE})
endif()

if(LAMINA_FUZZ)
  if(NOT CMAKE_C_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "LAMINA_FUZZ needs clang: configure with -DCMAKE_C_COMPILER=clang")
  endif()
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()
