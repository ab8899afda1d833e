# Builds for 64-bit Windows on Debian, with the libraries that scripts/cross-build has prepared, and
# runs what it builds under Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

# Clang, because MinGW's GCC misaligns the kernels' vectors on the stack.
set(CMAKE_C_COMPILER clang)
set(CMAKE_CXX_COMPILER clang++)
set(CMAKE_C_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_CXX_COMPILER_TARGET x86_64-w64-mingw32)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

get_filename_component(CMAKE_FIND_ROOT_PATH ${CMAKE_CURRENT_LIST_DIR}/../build/cross/windows ABSOLUTE)

# The Universal C Runtime is part of Windows 10, and is the one that Python and OpenBLAS use. MinGW's
# threads were built for the older runtime, which has another name for setjmp.
set(ucrt_flags "-D_UCRT -D__USE_MINGW_ANSI_STDIO=0 -D_WIN32_WINNT=0x0A00")
set(ucrt_link_flags "-lucrt -u __intrinsic_setjmp -Wl,-Xlink=-alternatename:_setjmp=__intrinsic_setjmp")

# Left to itself, Clang would also find Linux's headers.
set(headers "-nostdlibinc -idirafter /usr/x86_64-w64-mingw32/include -idirafter \"${CMAKE_FIND_ROOT_PATH}/include\"")
set(CMAKE_C_FLAGS_INIT "${ucrt_flags} ${headers} -Qunused-arguments")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
execute_process(COMMAND x86_64-w64-mingw32-gcc-posix -print-libgcc-file-name OUTPUT_VARIABLE libgcc)
get_filename_component(gcc_folder "${libgcc}" DIRECTORY)
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT
        "-fuse-ld=lld -static -L${gcc_folder} \"-L${CMAKE_FIND_ROOT_PATH}/lib\" ${ucrt_link_flags}")
endforeach()

set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_FIND_ROOT_PATH}/lib/pkgconfig)
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
