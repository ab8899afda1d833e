# Compiles and links for Apple's processors on Linux, with the libraries that scripts/cross-build
# has prepared. It only checks that the code builds: on a Mac, CMake needs no such file.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 21)
set(CMAKE_SYSTEM_PROCESSOR arm64)

get_filename_component(cross ${CMAKE_CURRENT_LIST_DIR}/../build/cross ABSOLUTE)
set(zig ${cross}/zig/bin/zig)
set(CMAKE_C_COMPILER ${zig} cc -target aarch64-macos.12.0)
set(CMAKE_CXX_COMPILER ${CMAKE_C_COMPILER})
# Without optimisation, zig would add debugging and checks. It has only the header of macOS's iconv.
set(CMAKE_C_FLAGS_INIT "-g0 -fno-sanitize=undefined \"-I${cross}/macos/include\"")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "\"-L${cross}/macos/lib\"")
endforeach()
set(CMAKE_AR llvm-ar)
set(CMAKE_RANLIB llvm-ranlib)
set(CMAKE_INSTALL_NAME_TOOL false) # nothing is installed

set(CMAKE_FIND_ROOT_PATH ${cross}/macos)
set(CMAKE_PREFIX_PATH /)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_FIND_ROOT_PATH}/lib/pkgconfig)
set(PKG_CONFIG_USE_CMAKE_PREFIX_PATH OFF)
