# The core library, which needs only libc, libm and, optionally, threads.

include(CheckSymbolExists)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
set(kernel_sources ${core_sources})
list(FILTER kernel_sources INCLUDE REGEX "_kernel\\.c$")

# What code needs in order to include the headers in src/.
add_library(lamina_internal INTERFACE)
target_include_directories(lamina_internal INTERFACE include src)

# This holds the kernels at their default width of 4 lanes.
add_library(lamina STATIC ${core_sources})
add_library(lamina::lamina ALIAS lamina)
target_include_directories(lamina PUBLIC include)
target_link_libraries(lamina PRIVATE lamina_internal PUBLIC m)

if(LAMINA_THREADS)
  find_package(Threads)
endif()
if(LAMINA_THREADS AND CMAKE_USE_PTHREADS_INIT)
  target_link_libraries(lamina PUBLIC Threads::Threads)
else()
  target_compile_definitions(lamina_internal INTERFACE LAM_NO_THREADS)
endif()

# Adds a copy of every kernel for a wider instruction set, which is chosen at run time: see src/base/simd.h.
function(lamina_add_kernels lanes)
  add_library(lamina_x${lanes} OBJECT ${kernel_sources})
  target_link_libraries(lamina_x${lanes} PRIVATE lamina_internal)
  target_compile_definitions(lamina_x${lanes} PRIVATE LAM_LANES=${lanes})
  target_compile_options(lamina_x${lanes} PRIVATE ${ARGN})
  target_sources(lamina PRIVATE $<TARGET_OBJECTS:lamina_x${lanes}>)
endfunction()

check_symbol_exists(__x86_64__ "" LAMINA_X86_64)
if(LAMINA_X86_64)
  target_compile_definitions(lamina_internal INTERFACE LAM_WIDE_KERNELS)
  lamina_add_kernels(8 -mavx2)
  # AVX-512 brings fused instructions, which some releases of gcc's vectoriser use in spite of -ffp-contract=off.
  lamina_add_kernels(16 -mavx512f -mavx512dq -mavx512vl $<$<C_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endif()
