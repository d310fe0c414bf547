# The core library, which needs only libc, libm and, optionally, threads.

include(CheckCCompilerFlag)
include(CheckSymbolExists)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
set(kernel_sources ${core_sources})
list(FILTER kernel_sources INCLUDE REGEX "_kernel\\.c$")

# What code needs in order to include the headers in src/.
add_library(lamina_internal INTERFACE)
target_include_directories(lamina_internal INTERFACE include src)

# This holds the kernels at their default width of 4 lanes.
add_library(lamina_objects OBJECT ${core_sources})
target_link_libraries(lamina_objects PRIVATE lamina_internal)
set(core_objects $<TARGET_OBJECTS:lamina_objects>)
set(core_needs "")
if(NOT MSVC)
  set(core_needs m)
endif()
set(math_library ${core_needs})

if(LAMINA_THREADS AND NOT WIN32)
  find_package(Threads)
endif()
if(LAMINA_THREADS AND CMAKE_USE_PTHREADS_INIT)
  target_link_libraries(lamina_objects PRIVATE Threads::Threads)
  list(APPEND core_needs Threads::Threads)
elseif(NOT (LAMINA_THREADS AND WIN32))
  target_compile_definitions(lamina_internal INTERFACE LAM_NO_THREADS)
endif()

check_symbol_exists(__x86_64__ "" LAMINA_X86_64)
set(wide_kernels ${LAMINA_X86_64})
set(wide_options "")
# On Windows gcc aligns the stack to 16 bytes, yet spills wider vectors with instructions that need more. The assembler
# can swap those for their unaligned forms, from binutils 2.38 on.
if(wide_kernels AND WIN32 AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  set(wide_options -Wa,-muse-unaligned-vector-move)
  check_c_compiler_flag(${wide_options} LAMINA_UNALIGNED_MOVES)
  set(wide_kernels ${LAMINA_UNALIGNED_MOVES})
endif()
# A copy of every kernel for AVX2, which is chosen at run time: see src/base/simd.h.
if(wide_kernels)
  target_compile_definitions(lamina_internal INTERFACE LAM_WIDE_KERNELS)
  add_library(lamina_x8 OBJECT ${kernel_sources})
  target_link_libraries(lamina_x8 PRIVATE lamina_internal)
  target_compile_definitions(lamina_x8 PRIVATE LAM_LANES=8)
  target_compile_options(lamina_x8 PRIVATE -mavx2 ${wide_options})
  list(APPEND core_objects $<TARGET_OBJECTS:lamina_x8>)
endif()

lamina_add_library(lamina lamina ${core_objects})
target_link_libraries(lamina PUBLIC ${core_needs})
if(LAMINA_SHARED)
  target_link_libraries(lamina_shared PUBLIC ${math_library} PRIVATE ${core_needs})
  if(WIN32)
    lamina_export_from_dll(lamina_shared ${PROJECT_SOURCE_DIR}/include/lamina/lamina.h)
  endif()
endif()
