find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

macro(require_package target module debian_package)
    find_package(PkgConfig REQUIRED QUIET)
    pkg_check_modules(${target} QUIET IMPORTED_TARGET GLOBAL ${module})
    if(NOT ${target}_FOUND)
        message(FATAL_ERROR "${module} is missing. On Debian or Ubuntu, run scripts/setup, "
                            "or install ${debian_package}. For other systems, see docs/platforms.md.")
    endif()
endmacro()

find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
    message(FATAL_ERROR "Random123 is missing. On Debian or Ubuntu, run scripts/setup, "
                        "or install librandom123-dev.")
endif()

require_package(JANSSON jansson libjansson-dev)
require_package(EXPAT expat libexpat1-dev)
require_package(UCHARDET uchardet libuchardet-dev)
if(WIN32 OR APPLE) # Linux has these in its C library
    link_libraries(iconv $<$<PLATFORM_ID:Windows>:ws2_32>)
endif()
if(SHESH_BLAS)
    require_package(OPENBLAS openblas libopenblas-dev)
endif()
if(SHESH_PROGRAMS)
    if(WIN32)
        add_library(PkgConfig::LIBEDIT INTERFACE IMPORTED GLOBAL) # the console edits lines itself
    else()
        require_package(LIBEDIT libedit libedit-dev)
    endif()
    require_package(MICROHTTPD libmicrohttpd>=0.9.74 libmicrohttpd-dev)
    if(SHESH_MPI)
        find_package(MPI QUIET COMPONENTS C)
    endif()
endif()
