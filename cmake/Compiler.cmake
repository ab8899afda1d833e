if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    if(IS_TOP_LEVEL)
        set(CMAKE_BUILD_TYPE Release)
    else()
        add_compile_options(-O3) # the including project's choice, but unoptimised we are useless
    endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_GNU_SOURCE SHESH_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wshadow -Wformat-security -Wno-missing-field-initializers)
# Loops may be vectorised, but no rounding may change: every machine gives the same answers.
add_compile_options(-fno-math-errno -fno-trapping-math -ffp-contract=off)
# Link-time optimisation gains little, loses the embedded files, and exposes the static library's
# inner names. A packager or an including project may still have asked for it.
add_compile_options(-fno-lto)

if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    add_compile_options(-Wno-format-truncation) # snprintf is how we cut text to size
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux") # so that base/os/late_library.c's libraries are not loaded early
    add_link_options(LINKER:--as-needed)
endif()
if(APPLE) # the wheel's module is an ordinary .dylib, and not a bundle
    set(CMAKE_SHARED_MODULE_SUFFIX ${CMAKE_SHARED_LIBRARY_SUFFIX})
    set(CMAKE_SHARED_MODULE_CREATE_C_FLAGS ${CMAKE_SHARED_LIBRARY_CREATE_C_FLAGS})
endif()
if(WIN32)
    set(CMAKE_SHARED_LIBRARY_PREFIX "")
    set(CMAKE_SHARED_MODULE_PREFIX "")
    add_link_options(LINKER:--stack,8388608) # as much as on Linux
endif()
if(SHESH_TESTS OR SHESH_FUZZ)
    add_compile_options(-UNDEBUG) # assertions are on in the tests, and off in releases
endif()
if(SHESH_WERROR)
    add_compile_options(-Werror)
endif()
if(SHESH_SANITIZE)
    add_compile_options(-g -fsanitize=${SHESH_SANITIZE} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${SHESH_SANITIZE})
endif()
if(SHESH_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
