# Compiler settings for every target of this project. They do not reach a project that includes it.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(CMAKE_C_COMPILER_ID STREQUAL MSVC)
  message(FATAL_ERROR "Lamina needs the vector extensions of gcc or clang. In Visual Studio, configure with -T ClangCL, "
                      "or use the DLL: see docs/install.md.")
endif()

# A project that includes this one, and says nothing of optimisation, should not get an engine ten times too slow.
if(NOT CMAKE_C_FLAGS MATCHES "(^| )[-/]O")
  add_compile_options($<$<CONFIG:>:-O2>)
endif()

# Results must have the same bits everywhere, whatever that project's flags.
set(options
    # Its -ffast-math would also remove the checks for NaN. This resets the next two options, so it comes first.
    -fno-fast-math
    # A fused multiply-add rounds once where other processors round twice.
    -ffp-contract=off
    # Lets sqrt be one instruction.
    -fno-math-errno
    -Wall -Wextra -Wshadow -Wformat=2 -Wundef -Wvla)
# To clang-cl, -Wall means every warning that there is, and the others mean nothing.
if(MSVC)
  list(TRANSFORM options PREPEND /clang:)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
endif()
add_compile_options(${options} $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>)
# gcc's vectoriser fuses in spite of that. It also packs a lam_vec2 argument into one register by way of the stack, and
# the stall triples the cost of a short call.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-loop-vectorize> $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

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
