# Fills a prefix with all that shesh needs on another system: some built from Debian's sources, and
# the rest from conda-forge's packages in PREFIX/conda. scripts/cross-build runs this.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY) # there is no C++ library to link a test with
project(shesh_libraries C CXX)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
include(Core.cmake)

# Under the LGPL, users may swap this one for their own, so on Windows it is a DLL.
set(server_kind STATIC)
if(WIN32)
    set(server_kind SHARED)
endif()
library_from_source(microhttpd ${server_kind} libmicrohttpd/src/microhttpd connection.c daemon.c internal.c
                    memorypool.c mhd_*.c reason_phrase.c response.c sysfdsetsize.c tsearch.c)
target_include_directories(microhttpd PRIVATE . ${SOURCES}/libmicrohttpd/src/include)
target_compile_definitions(microhttpd PRIVATE BUILDING_MHD_LIB)
target_link_libraries(microhttpd PRIVATE $<$<PLATFORM_ID:Windows>:ws2_32>)

library_from_source(cmocka STATIC cmocka/src cmocka.c)
target_include_directories(cmocka PRIVATE ${SOURCES}/cmocka/include)
target_compile_definitions(cmocka PRIVATE HAVE_SIGNAL_H HAVE_INTTYPES_H HAVE_STRINGS_H HAVE_SNPRINTF HAVE_VSNPRINTF)

install(TARGETS z jansson expat uchardet microhttpd cmocka)
install(FILES ${SOURCES}/zlib/zlib.h ${SOURCES}/zlib/zconf.h ${SOURCES}/jansson/src/jansson.h
        ${generated}/jansson_config.h ${SOURCES}/expat/expat/lib/expat.h
        ${SOURCES}/expat/expat/lib/expat_external.h ${SOURCES}/uchardet/src/uchardet.h
        ${SOURCES}/libmicrohttpd/src/include/microhttpd.h ${SOURCES}/cmocka/include/cmocka.h
        TYPE INCLUDE)

# These headers suit any system, so they are the host's.
file(GLOB cblas /usr/include/*/openblas-pthread/cblas.h)
list(GET cblas 0 cblas)
get_filename_component(openblas_headers ${cblas} DIRECTORY)
file(READ ${openblas_headers}/openblas_config.h config)
string(REPLACE "#define OPENBLAS_OS_LINUX" "// " config "${config}")
file(CONFIGURE OUTPUT ${generated}/openblas_config.h CONTENT "${config}" @ONLY)
install(FILES ${cblas} ${generated}/openblas_config.h TYPE INCLUDE)
install(DIRECTORY /usr/include/Random123 /usr/include/simde TYPE INCLUDE)

# What pkg-config will say of a library.
function(describe module libs)
    file(CONFIGURE OUTPUT ${module}.pc @ONLY CONTENT
         "Name: ${module}\nDescription:\nVersion: 1\nCflags: -I\${pcfiledir}/../../include ${ARGN}\nLibs: -L\${pcfiledir}/.. ${libs}\n")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()
describe(jansson -ljansson)
describe(expat -lexpat)
describe(uchardet -luchardet)
describe(libmicrohttpd -lmicrohttpd)

set(conda ${CMAKE_INSTALL_PREFIX}/conda)
if(WIN32)
    set(conda ${conda}/Library)
    # These take memcpy() and a few such functions from a Microsoft DLL that we may not hand on.
    # Windows' own ucrtbase.dll has them all, so our copies name that instead.
    foreach(name openblas.dll iconv.dll charset.dll)
        add_custom_command(OUTPUT ${name} DEPENDS ${conda}/bin/${name} VERBATIM
                           COMMAND sed "s/VCRUNTIME140\\.dll/ucrtbase.dll\\x00\\x00\\x00\\x00/"
                                   ${conda}/bin/${name} > ${name})
        add_custom_target(copy_${name} ALL DEPENDS ${name})
        install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} TYPE BIN)
    endforeach()
    install(FILES ${conda}/lib/iconv.lib TYPE LIB RENAME libiconv.a)
    # OpenBLAS is loaded only once it is called: see base/os/late_library.c.
    describe(openblas "\${pcfiledir}/../../bin/openblas.dll -Wl,--delayload=openblas.dll")
else()
    install(FILES ${conda}/lib/libiconv.a TYPE LIB)
    install(DIRECTORY ${conda}/include/editline TYPE INCLUDE)
    describe(openblas "${conda}/lib/libopenblas.0.dylib")
    describe(libedit "${conda}/lib/libedit.0.dylib")
endif()
install(FILES ${conda}/include/iconv.h TYPE INCLUDE)

# The licences of all that the zip holds besides shesh.
function(install_licence name file)
    file(REAL_PATH ${file} file)
    install(FILES ${file} DESTINATION licences RENAME ${name}.txt)
endfunction()

function(install_conda_licence name package file)
    file(GLOB record ${CMAKE_INSTALL_PREFIX}/conda/conda-meta/${package}-*.json)
    file(READ ${record} record)
    string(JSON unpacked GET "${record}" extracted_package_dir)
    install_licence(${name} ${unpacked}/info/licenses/${file})
endfunction()

if(WIN32)
    foreach(name zlib jansson expat uchardet libmicrohttpd)
        install_licence(${name} ${SOURCES}/${name}/debian/copyright)
    endforeach()
    install_licence(Random123 /usr/share/doc/librandom123-dev/copyright)
    install_licence(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
    install_licence(libgcc /usr/share/doc/gcc-mingw-w64-base/copyright)
    foreach(name GPL-3 LGPL-2.1 MPL-1.1) # Debian's files refer to these
        install_licence(${name} /usr/share/common-licenses/${name})
    endforeach()
    install_conda_licence(OpenBLAS libopenblas LICENSE)
    install_conda_licence(LAPACK libopenblas lapack-netlib/LICENSE)
    install_conda_licence(libiconv libiconv COPYING.LIB)
endif()
