# 64-bit Windows, with clang-cl and Microsoft's ABI. Wine's headers and libraries stand in for those of Visual Studio.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
# Debian has only the name with a version.
file(GLOB compilers /usr/bin/clang-cl*)
list(GET compilers 0 CMAKE_C_COMPILER)
set(CMAKE_LINKER lld-link)
set(CMAKE_AR llvm-lib)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(headers /usr/include/wine/wine)
set(libraries /usr/lib/x86_64-linux-gnu/wine/x86_64-windows)
set(CMAKE_C_FLAGS_INIT "/imsvc ${headers}/msvcrt /imsvc ${headers}/windows /D_UCRT /GS-")
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT
      "/manifest:no /nodefaultlib /libpath:${libraries} libwinecrt0.a libucrtbase.a libkernel32.a libntdll.a")
endforeach()
string(APPEND CMAKE_SHARED_LINKER_FLAGS_INIT " /entry:DllMainCRTStartup")
set(CMAKE_C_STANDARD_LIBRARIES "" CACHE STRING "")
set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
