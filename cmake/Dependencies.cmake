find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

macro(require_package target module debian_package)
    pkg_check_modules(${target} QUIET IMPORTED_TARGET GLOBAL ${module})
    if(NOT ${target}_FOUND)
        message(FATAL_ERROR "${module} is missing. On Debian or Ubuntu, run scripts/setup, "
                            "or install ${debian_package}.")
    endif()
endmacro()

find_path(RANDOM123_INCLUDE_DIR Random123/philox.h)
if(NOT RANDOM123_INCLUDE_DIR)
    message(FATAL_ERROR "Random123 is missing. On Debian or Ubuntu, run scripts/setup, "
                        "or install librandom123-dev.")
endif()

require_package(OPENBLAS openblas libopenblas-dev)
require_package(JANSSON jansson libjansson-dev)
require_package(EXPAT expat libexpat1-dev)
require_package(LIBEDIT libedit libedit-dev)
require_package(MICROHTTPD libmicrohttpd libmicrohttpd-dev)
